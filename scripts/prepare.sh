#!/bin/sh
# npm runs this for `npm pack`, and for an install from a folder or a git URL. So does pnpm's own install, below.
set -e
case "$npm_config_user_agent" in pnpm/*) exit ;; esac
# `npm install -g` would otherwise make this install a global one too.
unset npm_config_global npm_config_location
npx -y pnpm@12.30.1 install --frozen-lockfile >&2
npm run build >&2
