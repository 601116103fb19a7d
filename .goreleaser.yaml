version: 2

project_name: winners

before:
  hooks:
    - sh -c ".ci/notices > THIRD_PARTY_NOTICES.txt"

builds:
  - main: ./cmd/winners
    env: [CGO_ENABLED=0]
    # The version comes from Go's build information, so it needs the commit.
    flags: [-trimpath, -buildvcs=true]
    tags: [urfave_cli_no_docs] # It leaves out a Markdown renderer, which slows every start.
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
