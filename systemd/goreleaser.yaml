# Read by systemd/release, which sets VERSION and makes the parts.
version: 2
project_name: duelbox
dist: dist/.release/out
snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - main: ./cmd/duelbox
    targets: [linux_amd64, windows_amd64, darwin_amd64, darwin_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    tags: [nethttpomithttp2]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

universal_binaries:
  - replace: true

archives:
  - name_template: 'duelbox_{{ .Version }}_{{ if eq .Os "darwin" }}macos{{ else }}{{ .Os }}{{ end }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - { goos: windows, formats: [zip] }
    files:
      # `duelbox install` looks for the packages beside itself.
      - { src: dist/.release/parts/*_arm*.deb, strip_parent: true }
      - README.md
      - CHANGELOG.md
      - LICENSE
      - docs
      # The docs link to these.
      - engine/mindscape/*.csv
      - engine/example_test.go
      - display/faces/README.md
      - hw/case/README.md
      - hw/rig/README.md
  - id: case
    meta: true
    name_template: "duelbox_{{ .Version }}_case"
    formats: [zip]
    files:
      - { src: dist/.release/parts/case/*.stl, strip_parent: true }

checksum:
  name_template: "duelbox_{{ .Version }}_checksums.txt"
  extra_files:
    - glob: dist/.release/parts/*.deb

changelog:
  disable: true
release:
  disable: true
