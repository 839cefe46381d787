# What the Go tests' scripts may use, beside the verbs in ../guest/rig-verbs.
set -eE
trap 'echo "failed at line $((LINENO - 1)): $BASH_COMMAND"; tail -n 30 box.log 2>/dev/null || journalctl -q -n 30 -u duelbox' ERR

# eventually COMMAND... retries for up to a minute.
eventually() {
  local end=$((SECONDS + 60))
  until "$@" 2>/dev/null; do
    ((SECONDS < end)) || { echo "never came true: $*"; return 1; }
    sleep 0.1
  done
}

# public prints the public view as JSON. It starts no process, since each costs the rig 100 ms.
public() {
  local line
  {
    printf 'GET /api/public HTTP/1.0\r\nHost: 127.0.0.1:8080\r\n\r\n' >&3
    while read -r line <&3 && [[ $line != $'\r' ]]; do :; done
    read -r -d '' line <&3 || true
  } 3<>/dev/tcp/127.0.0.1/8080 && echo "$line"
}

# shows REGEX succeeds if the public view matches.
shows() { [[ $(public) =~ $1 ]]; }

# start_box [ARGS] runs ./duelbox on the header, logging to box.log, and waits until it answers.
start_box() {
  ./duelbox run --board pi --data /var/tmp/duelbox "$@" >>box.log 2>&1 &
  box=$!
  eventually shows .
}

# install_deb FILE installs a package, which starts the service.
install_deb() { dpkg -i "$1" 2>dpkg.log || { cat dpkg.log; return 1; }; }

stop_box() { kill "$box" && wait "$box"; }

# The next three are for a clash duel on the default pins. Presses during a reveal are dropped, so
# they press until it tells.
left_locks() { press "${1:-17}" && shows '"choice":\["right"\]'; }

# first_turn plays the first turn, and waits for its reveal.
first_turn() {
  eventually left_locks
  press 16
  eventually shows '"turn":[1-9]'
}

# play_out presses until somebody has won.
play_out() {
  local end=$((SECONDS + 180))
  until shows '"winner":"'; do
    ((SECONDS < end)) || { echo "nobody won: $(public)"; return 1; }
    press 17
    press 16
  done
}
