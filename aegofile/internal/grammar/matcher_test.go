package grammar

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aego-tools/aego/aegofile/internal/lexer"
)

// The texts are valid ones with up to two words changed, so that they fail deep inside.
func TestTheMatcherAnswersAsTheGrammarDoes(t *testing.T) {
	valid := []string{
		`a = [ 1 , "s" , b , [ ] , [ [ 2 , 3 ] , { } ] , asset ( "x" ) , { c = 1 d = e node = [ 4 ] } , #11223344 ] z`,
		`a = { b = 1 c = { d = node ( "x" ) e = f } g = [ h , i , j ] }`,
		`a "label" b = 1 c = [ 2 , 3 , 4 ] d = e f = { g = 1 } { z`,
		`asset b = c d = "s" <`,
	}
	words := strings.Fields(`a asset 1 "s" = , [ ] { } ( ) < > : ?`)
	words = append(words, "") // to leave one out
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := strings.Fields(valid[random.IntN(len(valid))])
		for range random.IntN(3) {
			text[random.IntN(len(text))] = words[random.IntN(len(words))]
		}
		tokens := lexer.Lex(strings.Join(text, " "))
		var kinds []lexer.Kind
		for _, token := range tokens {
			kinds = append(kinds, token.Kind)
		}
		m := NewMatcher(tokens)
		for _, p := range []*prefix{m.field, m.header} {
			wantEnd, wantMatch := p.production(kinds)
			end, isMatch := m.match(p, 0)
			require.Equal(t, wantMatch, isMatch, "%s", text)
			require.Equal(t, wantEnd, end, "%s", text)
		}
	}
}
