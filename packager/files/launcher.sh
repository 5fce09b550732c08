#!/bin/sh
here=$(dirname -- "$(readlink -f -- "$0")")
exec "$here/{python}" -m {module} "$@"
