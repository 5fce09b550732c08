"""Builds and checks the packages for Linux and Windows. docs/installing.md says how."""
