package aegofile

// A File is a parsed text. With syntax errors, the tree holds what could be
// read and marks the rest as [Invalid].
type File struct {
	// Source is the text that every range refers to. It is the input itself,
	// unless Transcoded.
	Source []byte
	// Transcoded is set when the input was UTF-16 and Source is its UTF-8 form.
	// Only the fix that converts it applies to the input.
	Transcoded  bool
	Root        *Block // nil if the text has no block
	Diagnostics []Diagnostic
}

// HasErrors reports whether the text has syntax errors.
func (f *File) HasErrors() bool { return Count(f.Diagnostics, Error) > 0 }

// A Block is `name "label" attribute=value { fields and blocks }`.
type Block struct {
	Name      string
	NameRange Range
	Label     *Value // nil if there is none
	Attrs     []*Field
	Fields    []*Field
	Blocks    []*Block
	// Open and Close are the braces; each is an empty range where it is missing.
	Open, Close Range
	// Damaged is set when part of the block could not be read, so that the
	// absence of a field proves nothing.
	Damaged bool
	// Outside is set on a block that stands after the end of the root block.
	// The tree lists it among the root's blocks, where it was meant to be.
	Outside bool
}

// Range spans the block from its name to its closing brace.
func (b *Block) Range() Range { return Range{b.NameRange.Start, b.Close.End} }

// Closed reports whether the block has its closing brace.
func (b *Block) Closed() bool { return b.Close.End > b.Close.Start }

// Block returns the first nested block of that name, or nil. b may be nil.
func (b *Block) Block(name string) *Block {
	if b == nil {
		return nil
	}
	for _, child := range b.Blocks {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// A Field is `name=value`: in a block's body, its header or a map.
type Field struct {
	Name      string
	NameRange Range
	Value     *Value // never nil
}

// Range spans the field from its name to the end of its value.
func (f *Field) Range() Range { return Range{f.NameRange.Start, f.Value.Range.End} }

// Kind is the form in which a value is written.
type Kind int

// The kinds of value.
const (
	Invalid Kind = iota // missing or malformed; a diagnostic says how
	Int
	Float
	String
	Color
	Bool
	Name
	Asset // asset("id")
	Node  // node("id")
	List
	Map
)

var kindNames = [...]string{
	Invalid: "a malformed value",
	Int:     "a whole number",
	Float:   "a number",
	String:  "a string",
	Color:   "a colour",
	Bool:    "true or false",
	Name:    "a bare name",
	Asset:   "an asset",
	Node:    "a node",
	List:    "a list",
	Map:     "a map",
}

// String names the kind as a message would: "a whole number", "a list".
func (k Kind) String() string { return kindNames[k] }

// A Value is a literal, a list or a map.
type Value struct {
	Kind   Kind
	Range  Range
	Raw    string   // as typed
	Text   string   // of a String, Asset or Node, unescaped; of a Name or Color, as typed
	Number float64  // of an Int or Float
	Bool   bool     // of a Bool
	Items  []*Value // of a List
	Fields []*Field // of a Map
}

// IsNumber reports whether v is an Int or a Float.
func (v *Value) IsNumber() bool { return v.Kind == Int || v.Kind == Float }
