version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # These write to a buffer whose Flush is checked, or to stderr.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # These are deferred only on what has been read.
        - (*os.File).Close
        - (io/fs.File).Close
        - (*github.com/aego-tools/aego/simulate/trace.Trace).Close
    testifylint:
      disable:
        - require-error # table tests go on after a failed case
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
