version: 2

project_name: winners

builds:
  - main: ./cmd/winners
    env: [CGO_ENABLED=0]
    # The version comes from Go's build information, so it needs the commit.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*]

checksum:
  name_template: checksums.txt
