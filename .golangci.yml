version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, lll, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    lll:
      line-length: 140
    # The groups of docs/architecture.md. Each imports only those before it.
    depguard:
      rules:
        json:
          files: ["**/internal/json/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/schema, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/reflector, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/call, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/browser, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/server, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/webmcp, desc: the public packages build on this one}
            - {pkg: github.com/invopop, desc: only the reflector may link it}
            - {pkg: syscall/js, desc: this group is portable}
        schema:
          files: ["**/internal/schema/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/reflector, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/call, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/browser, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/server, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/webmcp, desc: the public packages build on this one}
            - {pkg: github.com/invopop, desc: only the reflector may link it}
            - {pkg: syscall/js, desc: this group is portable}
        reflector:
          files: ["**/internal/reflector/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/browser, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/server, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/webmcp, desc: the public packages build on this one}
        call:
          files: ["**/internal/call/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/browser, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/server, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/webmcp, desc: the public packages build on this one}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/reflector, desc: a lean module leaves it out}
            - {pkg: github.com/invopop, desc: only the reflector may link it}
            - {pkg: syscall/js, desc: this group is portable}
        browser:
          files: ["**/internal/browser/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/server, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/webmcp, desc: the public packages build on this one}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/reflector, desc: a lean module leaves it out}
        server:
          files: ["**/internal/server/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
        contract:
          files: ["**/internal/contract/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
        product:
          files: ["**/internal/cli/**", "**/cmd/**", "**/wasm_exec/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/examples, desc: the product does not depend on its examples}
        public:
          files: ["**/webmcp/*.go", "**/webmcp/fetch/**", "**/webmcp/remote/**", "**/webmcp/mcpbridge/**", "**/webmcp/openapi/**", "!**/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/webmcpgo/webmcp-go/internal/contract, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/cli, desc: it is a later group}
            - {pkg: github.com/webmcpgo/webmcp-go/internal/testkit, desc: it is a later group}
    errcheck:
      exclude-functions: [os.RemoveAll, os.Setenv, fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: exported
        - name: package-comments
  exclusions:
    presets: [std-error-handling]
    rules:
      # The README shows this file whole.
      - path: examples/hello/main.go
        linters: [revive]
