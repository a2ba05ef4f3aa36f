package lsp_test

import (
	"bytes"
	"fmt"
	"os"

	"github.com/aego-tools/aego/internal/lsp"
)

func ExampleServe() {
	var in, out bytes.Buffer
	for _, body := range []string{`{"id":1,"method":"initialize"}`, `{"id":2,"method":"shutdown"}`, `{"method":"exit"}`} {
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	clean := lsp.Serve(&in, &out, os.Stderr, "v1")
	fmt.Println(clean, bytes.Count(out.Bytes(), []byte(`"result"`)))
	// Output: true 2
}
