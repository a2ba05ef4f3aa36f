package lsp

import (
	"slices"
	"strings"
)

// abilities are what the client said that it takes. It gets the plain form of whatever it left out.
type abilities struct {
	encoding       encoding
	snippets       bool
	hovers         markupKind
	itemDocs       markupKind // of a completion's documentation
	nestedSymbols  bool
	watchesFiles   bool
	preparesRename bool
}

func abilitiesOf(p initializeParams) abilities {
	offered := p.Capabilities.TextDocument
	a := abilities{
		encoding:       encodingUTF16,
		snippets:       offered.Completion.CompletionItem.SnippetSupport,
		hovers:         preferredMarkup(offered.Hover.ContentFormat),
		itemDocs:       preferredMarkup(offered.Completion.CompletionItem.DocumentationFormat),
		nestedSymbols:  offered.DocumentSymbol.HierarchicalDocumentSymbolSupport,
		watchesFiles:   p.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration,
		preparesRename: offered.Rename.PrepareSupport,
	}
	if slices.Contains(p.Capabilities.General.PositionEncodings, encodingUTF8) {
		a.encoding = encodingUTF8
	}
	return a
}

// preferredMarkup takes the client's kinds, which are in its order of preference.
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

// of takes a text whose code is in backticks. It returns nil for an empty one, which leaves it out of the message.
func (k markupKind) of(text string) *markup {
	if text == "" {
		return nil
	}
	if k == plainText {
		text = strings.ReplaceAll(text, "`", "")
	}
	return &markup{Kind: k, Value: text}
}
