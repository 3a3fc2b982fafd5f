#!/usr/bin/env bash
# Runs a GoogleTest program built with ThreadSanitizer; exits 77 if the sanitizer cannot start on this machine.
# Some kernels randomise addresses more widely than it can map, which setarch -R turns off.
for launcher in "" "setarch -R"; do
  if $launcher "$1" --gtest_list_tests >/dev/null 2>&1; then
    exec $launcher "$1"
  fi
done
echo "ThreadSanitizer cannot start here"
exit 77
