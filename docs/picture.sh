#!/usr/bin/env bash
# Makes the README's picture from a run in a pseudo-terminal: docs/picture.sh > docs/explain.svg
set -euo pipefail
cbf=$(dirname "$0")/../build/cbf
commands="'INIT 10 2' 'ADD cat' 'ADD dog' 'COUNT cat' 'CHECK cow' 'REMOVE cow' 'CHECK dog'"

TERM=xterm NO_COLOR='' script -qec "printf '%s\n' $commands | $cbf explain" /dev/null </dev/null |
  sed -e 's/\r//; s/\x1b\[0m/<\/tspan>/g; s/\x1b\[1m/<tspan class="bold">/g' \
    -e 's/\x1b\[1;35m/<tspan class="bold mark">/g; s/\x1b\[31m/<tspan class="harm">/g' |
  awk '{ rows = rows "<text xml:space=\"preserve\" x=\"16\" y=\"" 10 + 18 * NR "\">" $0 "</text>\n" }
    END {
      print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"710\" height=\"" 26 + 18 * NR "\"><style>"
      print "text { font: 14px monospace; white-space: pre; fill: #24292f } rect { fill: #f6f8fa }"
      print ".bold { font-weight: bold } .mark { fill: #bc05bc } .harm { fill: #cd3131 }"
      print "@media (prefers-color-scheme: dark) {"
      print "text { fill: #ccc } rect { fill: #1e1e1e } .mark { fill: #d670d6 } .harm { fill: #f14c4c }"
      print "}</style><rect width=\"100%\" height=\"100%\" rx=\"6\"/>\n" rows "</svg>"
    }'
