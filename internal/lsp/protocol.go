package lsp

import "encoding/json"

// The parts of the Language Server Protocol 3.17 that this server uses.

// An encoding is the unit in which a position counts characters.
type encoding string

const (
	encodingUTF8  encoding = "utf-8"
	encodingUTF16 encoding = "utf-16" // the default
)

// A position counts lines and characters from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A span is the protocol's Range.
type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type markupKind string

const (
	plainText markupKind = "plaintext"
	markdown  markupKind = "markdown"
)

type markup struct {
	Kind  markupKind `json:"kind"`
	Value string     `json:"value"`
}

type initializeParams struct {
	Capabilities struct {
		General   struct{ PositionEncodings []encoding }
		Workspace struct {
			DidChangeWatchedFiles struct{ DynamicRegistration bool }
			WorkspaceEdit         struct{ DocumentChanges bool }
		}
		TextDocument struct {
			Completion struct {
				CompletionItem struct {
					SnippetSupport      bool
					DocumentationFormat []markupKind
				}
			}
			CodeAction     struct{ CodeActionLiteralSupport *struct{} }
			Hover          struct{ ContentFormat []markupKind }
			DocumentSymbol struct{ HierarchicalDocumentSymbolSupport bool }
			Rename         struct{ PrepareSupport bool }
		}
	}
}

// syncIncremental asks for each change as an edit, not as the whole text.
const syncIncremental = 2

type initializeResult struct {
	Capabilities struct {
		PositionEncoding encoding `json:"positionEncoding"`
		Sync             struct {
			OpenClose bool `json:"openClose"`
			Change    int  `json:"change"`
			Save      bool `json:"save"`
		} `json:"textDocumentSync"`
		CodeAction *codeActionOptions `json:"codeActionProvider,omitempty"`
		Completion struct {
			Triggers []string `json:"triggerCharacters"`
		} `json:"completionProvider"`
		Hover      bool            `json:"hoverProvider"`
		InlayHint  bool            `json:"inlayHintProvider"`
		Formatting bool            `json:"documentFormattingProvider"`
		Symbol     bool            `json:"documentSymbolProvider"`
		Definition bool            `json:"definitionProvider"`
		References bool            `json:"referencesProvider"`
		Rename     json.RawMessage `json:"renameProvider"` // true, or an object of options
	} `json:"capabilities"`
	ServerInfo struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"serverInfo"`
}

type codeActionOptions struct {
	Kinds []string `json:"codeActionKinds"`
}

type registrationParams struct {
	Registrations []registration `json:"registrations"`
}

type registration struct {
	ID      string `json:"id"`
	Method  string `json:"method"`
	Options struct {
		Watchers []watcher `json:"watchers"`
	} `json:"registerOptions"`
}

type watcher struct {
	Glob string `json:"globPattern"`
}

// syncParams are those of didOpen, didChange and didClose.
type syncParams struct {
	TextDocument struct {
		URI     string
		Version int
		Text    string
	}
	ContentChanges []struct {
		Range *span // nil for the whole text
		Text  string
	}
}

// queryParams are those of every request about a document; each uses some.
type queryParams struct {
	TextDocument struct{ URI string }
	Position     position
	Range        span
	Context      struct {
		Only               []string
		IncludeDeclaration bool
	}
	NewName string
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

// Severities of a diagnostic.
const (
	severityError       = 1
	severityWarning     = 2
	severityInformation = 3
)

type diagnostic struct {
	Range    span          `json:"range"`
	Severity int           `json:"severity"`
	Code     string        `json:"code,omitempty"`
	Source   string        `json:"source"`
	Message  string        `json:"message"`
	Related  []relatedInfo `json:"relatedInformation,omitempty"`
}

type relatedInfo struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// Kinds of code action.
const (
	kindQuickFix = "quickfix"
	kindFixAll   = "source.fixAll.aego"
)

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

// A workspaceEdit has its edits in one of two forms.
type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"` // by URI
	DocumentChanges []documentEdit        `json:"documentChanges,omitempty"`
}

type documentEdit struct {
	TextDocument versionedURI `json:"textDocument"`
	Edits        []textEdit   `json:"edits"`
}

type versionedURI struct {
	URI     string `json:"uri"`
	Version *int   `json:"version"` // nil for the file on disk
}

type renameTarget struct {
	Range       span   `json:"range"`
	Placeholder string `json:"placeholder"`
}

// Kinds of completion item.
const (
	itemModule   = 9
	itemProperty = 10
	itemValue    = 12
)

// formatSnippet marks a completion whose text has stops for the cursor.
const formatSnippet = 2

type completionItem struct {
	Label         string   `json:"label"`
	Kind          int      `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation *markup  `json:"documentation,omitempty"`
	FilterText    string   `json:"filterText,omitempty"`
	Format        int      `json:"insertTextFormat,omitempty"`
	TextEdit      textEdit `json:"textEdit"`
}

type hoverResult struct {
	Contents *markup `json:"contents"`
	Range    span    `json:"range"`
}

type inlayHint struct {
	Position    position `json:"position"`
	Label       string   `json:"label"`
	PaddingLeft bool     `json:"paddingLeft"`
}

// Kinds of symbol.
const (
	symbolNamespace = 3
	symbolProperty  = 7
)

type symbol struct {
	Name           string   `json:"name"`
	Detail         string   `json:"detail,omitempty"`
	Kind           int      `json:"kind"`
	Range          span     `json:"range"`
	SelectionRange span     `json:"selectionRange"`
	Children       []symbol `json:"children,omitempty"`
}

// A flatSymbol is the protocol's SymbolInformation.
type flatSymbol struct {
	Name      string   `json:"name"`
	Kind      int      `json:"kind"`
	Location  location `json:"location"`
	Container string   `json:"containerName,omitempty"`
}
