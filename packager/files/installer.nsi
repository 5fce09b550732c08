; Installs for one user, with no need of an administrator. The player's data is in
; $LOCALAPPDATA\parlour, which nothing here touches.
; The build defines VERSION, BUNDLE, ART, KIBIBYTES and OUTPUT.

Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10

Name "Parlour"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Parlour"
ShowInstDetails nevershow
ShowUninstDetails nevershow
BrandingText "Parlour ${VERSION}"

!define PROGRAM "$INSTDIR\parlour-window.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Parlour.Game"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Parlour"
InstallDirRegKey HKCU "${UNINSTALL}" "InstallLocation"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define MUI_ICON "${ART}/parlour.ico"
!define MUI_UNICON "${ART}/parlour.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}/side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Welcome to Parlour"
!define MUI_WELCOMEPAGE_TEXT "Twelve games for one, and a coach.$\n$\nThis installs Parlour \
    ${VERSION} for you alone, and adds it to your Start menu.$\n$\nIf you have played before, \
    your games and scores will be kept."
!define MUI_FINISHPAGE_TITLE "Parlour is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in your Start menu."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Parlour. Your games and scores will be kept, \
    in case you install it again."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Parlour"
VIAddVersionKey FileDescription "Parlour installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Parlour developers"

; Only what an installer put there, since /D may have named a folder that holds more.
!macro RemoveProgram
    ${DoWhile} ${FileExists} "$INSTDIR\runtime\python311.dll"
        ; Windows will not let a library that is in use be opened for writing.
        ClearErrors
        FileOpen $0 "$INSTDIR\runtime\python311.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Parlour is open. Close it, and then press Retry." /SD IDCANCEL IDRETRY +3
        SetDetailsPrint textonly
        Abort "Nothing has been changed."
    ${Loop}
    ${If} ${FileExists} "${PROGRAM}"
        RMDir /r "$INSTDIR\runtime"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\parlour.exe"
        Delete "${PROGRAM}"
    ${EndIf}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "Parlour needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    DetailPrint "Copying the games and their coach…"
    SetDetailsPrint none
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; Where the shortcut starts, and so where Open and Save first look.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Parlour.lnk" "${PROGRAM}" "" "${PROGRAM}" 0 SW_SHOWNORMAL "" \
        "Twelve solo games, with a coach for every one"

    WriteRegStr HKCU "${CLASSES}\.parlour" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Parlour game"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "Parlour"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${UNINSTALL}" Publisher "The Parlour developers"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
    SetDetailsPrint none
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Parlour.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.parlour" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.parlour"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro AnnounceFileTypes
    SetDetailsPrint textonly
    DetailPrint "Parlour has been removed. Your games and scores are still here."
SectionEnd
