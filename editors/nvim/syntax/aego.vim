if exists("b:current_syntax")
  finish
endif

" Where several match at one place, the last one defined wins.
syntax match aegoBlock /\h[[:alnum:]_.]*/
syntax match aegoName /\h[[:alnum:]_.]*/ contained
syntax match aegoBoolean /\%(true\|false\)[[:alnum:]_.]\@!/ contained
syntax match aegoReference /\%(asset\|node\)[[:alnum:]_.]\@!/ contained
syntax match aegoField /\h[[:alnum:]_.]*\ze\s*=/
syntax match aegoEquals /=/ nextgroup=aegoName,aegoBoolean,aegoReference skipwhite
syntax match aegoNumber /[+-]\?\d\+\.\?\d*\%([eE][+-]\?\d\+\)\?\|[+-]\.\d\+/
syntax match aegoMistake /\/\/.*\|#\x\+\>\|#\s.*/
syntax match aegoColor /#\x\{8}\x\@!/
syntax match aegoEscape /\\\%(["\\nt]\|u\x\{4}\)/ contained
syntax region aegoString start=/"/ end=/"\|$/ contains=aegoEscape
syntax region aegoList start=/\[/ end=/\]/ contains=ALLBUT,aegoBlock,aegoEscape

highlight default link aegoBlock Type
highlight default link aegoField Identifier
highlight default link aegoEquals Operator
highlight default link aegoName Constant
highlight default link aegoBoolean Boolean
highlight default link aegoReference Function
highlight default link aegoNumber Number
highlight default link aegoColor Constant
highlight default link aegoString String
highlight default link aegoEscape SpecialChar
highlight default link aegoMistake Error

let b:current_syntax = "aego"
