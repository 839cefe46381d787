#!/bin/bash
# Left here by `duelbox install`. The Pi runs it once, in place of a normal start, and then restarts.
# It stays on the kernel's command line until it has finished, so after a power cut it runs again.
set -u -o pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C
here=$(dirname "$0")
boot=$(dirname "$here")
data=/var/lib/duelbox

install_package() {
  local package
  package=$here/$(dpkg --print-architecture).deb
  [ -f "$package" ] || package=$(echo "$here"/*.deb)
  # Nothing else is running, so any of these locks was left by a power cut.
  rm -f /etc/{passwd,shadow,group,gshadow,subuid,subgid}.lock
  SYSTEMD_OFFLINE=1 timeout 20m dpkg --force-confold --install "$package" || return
  # A box that has never run starts in its self-test.
  [ -e $data/duelbox.db ] || install -o duelbox -g duelbox -m 0660 /dev/null $data/self-test
}

# set_up keeps the hotspot's password out of the log, which every user of the Pi can read.
set_up() { timeout 5m duelbox setup --yes "$@" | sed '/^+ psk=/d; /^- psk=/d; / with the password /d; /^Done\./d; /^Nothing to change/d'; }

set_up_hotspot() {
  local options
  [ -f "$here/setup-options" ] || return 0
  mapfile -t options <"$here/setup-options"
  if [ "${options[0]}" = --hotspot ]; then
    # This early in a boot the radio may still be loading its firmware.
    for _ in {1..30}; do compgen -G '/sys/class/net/*/wireless' >/dev/null && break || sleep 1; done
  fi
  set_up "${options[@]}"
}

install_all() {
  local failed
  echo "Installing Duelbox. The Pi will restart by itself."
  if ! install_package; then
    failed="The package was not installed"
  elif ! set_up; then
    failed="Duelbox is installed, but the Pi was not set up for it"
  elif ! set_up_hotspot; then
    failed="Duelbox is installed, but the hotspot was not changed"
  else
    echo "DONE: $(duelbox version) is installed."
    return
  fi
  echo "FAILED: $failed. The reason is above."
  echo "The Pi will start without it. To try again, run 'duelbox install' on this card once more."
}

# FAT has no journal, so the file is not replaced. It is overwritten at its old length, which takes one
# write to the card, and then shortened.
leave_command_line() {
  local file=$boot/cmdline.txt line
  line=$(sed 's| systemd\.run=[^ ]*/duelbox-install/install\.sh.* systemd\.run_failure_action=none||' "$file") &&
    printf '%-*s' "$(stat -c %s "$file")" "$line"$'\n' 1<>"$file" && sync &&
    truncate -s $((${#line} + 1)) "$file" && sync
}

main() {
  install_all </dev/null 2>&1 | tee "$boot/duelbox-install.log"
  sync
  if ! leave_command_line; then
    echo "The boot partition cannot be written, so the Pi starts without restarting."
    systemctl start --no-block multi-user.target
    exit 1
  fi
  rm -r "$here"
  sync
  exit 0
}

main
