#!/usr/bin/env bash
# Puts a nop after each indirect call of a module, in place.
#
# WebKit's interpreter takes an exception that comes out of such a call to be from the instruction
# after it (WebKit bug 305148). If that one ends or begins a try block, the wrong handler is run, and
# the program carries on with wrong values. A nop is in the same block as the call.
set -euo pipefail

module=$1
wasm2wat --enable-exceptions "$module" |
  sed -E 's/^ +//; s/^call_indirect \(type [0-9]+\)$/& nop/' |
  wat2wasm --enable-exceptions - --output "$module.padded"
mv "$module.padded" "$module"
