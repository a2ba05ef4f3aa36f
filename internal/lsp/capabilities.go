package lsp

import (
	"encoding/json"
	"slices"
	"strings"
)

// capabilities are the optional features that the client supports.
type capabilities struct {
	encoding       encoding
	snippets       bool
	hoverFormat    markupKind
	itemFormat     markupKind // of a completion's documentation
	nestedSymbols  bool
	watchesFiles   bool
	preparesRename bool
	takesActions   bool // that hold an edit; the other form is a command, of which this server has none
	takesVersions  bool // with each file's edits
}

// initialize notes what the client supports, and tells it what the server does.
func (s *server) initialize(p initializeParams) (reply, error) {
	s.phase = running
	s.client = clientCapabilities(p)

	var r initializeResult
	r.ServerInfo.Name = "aego-tools"
	r.ServerInfo.Version = s.version
	c := &r.Capabilities
	c.PositionEncoding = s.client.encoding
	c.Sync.OpenClose = true
	c.Sync.Save = true
	c.Sync.Change = syncIncremental
	if s.client.takesActions {
		c.CodeAction = &codeActionOptions{Kinds: []string{kindQuickFix, kindFixAll}}
	}
	c.Completion.Triggers = []string{"=", ".", "\"", "[", "/", "+", ":"}
	c.Hover = true
	c.InlayHint = true
	c.Formatting = true
	c.Symbol = true
	c.Definition = true
	c.References = true
	c.Rename = json.RawMessage("true")
	if s.client.preparesRename { // the protocol allows options only for such a client
		c.Rename = json.RawMessage(`{"prepareProvider":true}`)
	}
	return replyWith(r)
}

func clientCapabilities(p initializeParams) capabilities {
	offered := p.Capabilities.TextDocument
	client := capabilities{
		encoding:       encodingUTF16,
		snippets:       offered.Completion.CompletionItem.SnippetSupport,
		hoverFormat:    preferredMarkup(offered.Hover.ContentFormat),
		itemFormat:     preferredMarkup(offered.Completion.CompletionItem.DocumentationFormat),
		nestedSymbols:  offered.DocumentSymbol.HierarchicalDocumentSymbolSupport,
		watchesFiles:   p.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration,
		preparesRename: offered.Rename.PrepareSupport,
		takesActions:   offered.CodeAction.CodeActionLiteralSupport != nil,
		takesVersions:  p.Capabilities.Workspace.WorkspaceEdit.DocumentChanges,
	}
	if slices.Contains(p.Capabilities.General.PositionEncodings, encodingUTF8) {
		client.encoding = encodingUTF8
	}
	return client
}

// workspaceEdit puts the edits of some files in the best form that the client takes.
func (c capabilities) workspaceEdit(files ...documentEdit) workspaceEdit {
	if c.takesVersions {
		return workspaceEdit{DocumentChanges: files}
	}
	changes := map[string][]textEdit{}
	for _, file := range files {
		changes[file.TextDocument.URI] = file.Edits
	}
	return workspaceEdit{Changes: changes}
}

// preferredMarkup chooses from the kinds that the client lists, its favourite first.
func preferredMarkup(kinds []markupKind) markupKind {
	if len(kinds) > 0 && kinds[0] == markdown {
		return markdown
	}
	return plainText
}

func (k markupKind) bold(text string) string {
	if k == markdown {
		return "**" + text + "**"
	}
	return text
}

// content returns text, whose code is in backticks, as markup of this kind. It
// returns nil for an empty text, which leaves it out of the message.
func (k markupKind) content(text string) *markup {
	if text == "" {
		return nil
	}
	if k == plainText {
		text = strings.ReplaceAll(text, "`", "")
	}
	return &markup{Kind: k, Value: text}
}
