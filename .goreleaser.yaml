version: 2

project_name: winners

before:
  hooks:
    - sh -c ".ci/notices > THIRD_PARTY_NOTICES.txt"

builds:
  - main: ./cmd/winners
    env: [CGO_ENABLED=0]
    # The program reads its version from Go's build information, which must include the commit.
    flags: [-trimpath, -buildvcs=true]
    # Omit urfave/cli's Markdown renderer, which would slow down every start.
    tags: [urfave_cli_no_docs]
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*, THIRD_PARTY_NOTICES.txt]

checksum:
  name_template: checksums.txt
