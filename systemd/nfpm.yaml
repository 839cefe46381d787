# Read by systemd/package, which sets the variables.
name: duelbox
arch: ${ARCH}
version: ${VERSION}
version_schema: none
section: games
priority: optional
maintainer: The Duelbox authors <duelbox@example.invalid>
license: MIT
description: |
  Referee for duels of the mind at a role-playing table
  Two players choose in secret on a Raspberry Pi's buttons; the box reveals,
  rolls and keeps the tracks. On any other computer it runs in a browser.
depends: [passwd, init-system-helpers]
recommends: [polkitd]
contents:
  - { src: "${PROGRAM}", dst: /usr/bin/duelbox, expand: true, file_info: { mode: 0755 } }
  - { src: systemd/config.toml, dst: /etc/duelbox/config.toml, type: config|noreplace, file_info: { mode: 0644 } }
  - { src: systemd/duelbox.service, dst: /usr/lib/systemd/system/duelbox.service, file_info: { mode: 0644 } }
  - { src: systemd/duelbox.rules, dst: /usr/share/polkit-1/rules.d/60-duelbox.rules, file_info: { mode: 0644 } }
  - { src: LICENSE, dst: /usr/share/doc/duelbox/copyright, file_info: { mode: 0644 } }
  - { src: docs, dst: /usr/share/doc/duelbox, type: tree }
scripts:
  postinstall: systemd/postinst
  preremove: systemd/prerm
  postremove: systemd/postrm
