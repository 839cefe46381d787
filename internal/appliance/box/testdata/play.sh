# Verbs for playing on the rig.

# look sets view to the public view, and succeeds if the screen is at rest. Each
# new view is added to shown.log, which is outside the machine and survives a cut.
look() {
  local line last=$view resting=1
  {
    printf 'GET /api/public HTTP/1.0\r\nHost: 127.0.0.1:8080\r\n\r\n' >&3
    while read -r line <&3 && [[ $line != $'\r' ]]; do
      [[ $line != 'Duelbox-Busy: false'* ]] || resting=0
    done
    read -r view <&3
  } 3<>/dev/tcp/127.0.0.1/8080
  [[ $view == "$last" ]] || echo "$view" >>shown.log
  return $resting
}

# tap PIN... presses each pin in turn, long enough for a busy machine to notice.
tap() {
  local pin
  for pin; do hold "$pin"; sleep 0.15; release "$pin"; sleep 0.1; done
}

rest() { sleep 0.2; eventually look; }
