package celgo

import (
	"go/scanner"
	"go/token"
	"iter"
	"strings"
)

// Go expressions are built as text. The functions here read just enough of it
// to combine and negate it with no more parentheses than a person would write.

const (
	always = "true"
	never  = "false"
)

type lexeme struct {
	token  token.Token
	text   string
	offset int
}

func lexemes(code string) iter.Seq[lexeme] {
	return func(yield func(lexeme) bool) {
		file := token.NewFileSet().AddFile("", 1, len(code))
		var tokens scanner.Scanner
		tokens.Init(file, []byte(code), nil, 0)
		for {
			pos, kind, text := tokens.Scan()
			if kind == token.EOF || kind != token.SEMICOLON && !yield(lexeme{kind, text, int(pos) - 1}) {
				return
			}
		}
	}
}

// identifiers yields the names in code, other than those of fields and methods.
func identifiers(code string) iter.Seq[lexeme] {
	return func(yield func(lexeme) bool) {
		selected := false
		for l := range lexemes(code) {
			if l.token == token.IDENT && !selected && !yield(l) {
				return
			}
			selected = l.token == token.PERIOD
		}
	}
}

// substituted replaces the identifiers that are keys of replacements.
func substituted(code string, replacements map[string]string) string {
	var out strings.Builder
	done := 0
	for l := range identifiers(code) {
		if replacement, ok := replacements[l.text]; ok {
			out.WriteString(code[done:l.offset] + replacement)
			done = l.offset + len(l.text)
		}
	}
	return out.String() + code[done:]
}

// outermost splits code at its loosest binary operators, and returns the last
// of them. Code that has none is one operand, with token.ILLEGAL.
func outermost(code string) (operator token.Token, operands []string) {
	var cuts []lexeme
	depth, afterOperand := 0, false
	for l := range lexemes(code) {
		precedence := l.token.Precedence()
		if depth == 0 && afterOperand && precedence > 0 {
			if len(cuts) > 0 && precedence < operator.Precedence() {
				cuts = nil
			}
			if len(cuts) == 0 || precedence == operator.Precedence() {
				cuts, operator = append(cuts, l), l.token
			}
		}
		afterOperand = l.token.IsLiteral()
		switch l.token {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth, afterOperand = depth-1, true
		}
	}
	start := 0
	for _, cut := range cuts {
		operands = append(operands, strings.TrimSpace(code[start:cut.offset]))
		start = cut.offset + len(cut.token.String())
	}
	return operator, append(operands, strings.TrimSpace(code[start:]))
}

// bare drops parentheses around the whole of code.
func bare(code string) string {
	if !strings.HasPrefix(code, "(") {
		return code
	}
	depth := 0
	for l := range lexemes(code) {
		switch l.token {
		case token.LPAREN:
			depth++
		case token.RPAREN:
			if depth--; depth == 0 && l.offset < len(code)-1 {
				return code
			}
		}
	}
	return bare(code[1 : len(code)-1])
}

// tighter parenthesizes code unless it binds more tightly than precedence.
func tighter(code string, precedence int) string {
	if operator, _ := outermost(code); operator != token.ILLEGAL && operator.Precedence() <= precedence {
		return "(" + code + ")"
	}
	return code
}

// primary makes code fit to be followed by a selector or an index.
func primary(code string) string {
	if strings.ContainsAny(code[:1], "*&-!") {
		return "(" + code + ")"
	}
	return tighter(code, token.UnaryPrec)
}

func binary(left string, operator token.Token, right string) string {
	precedence := operator.Precedence()
	if _, isComparison := opposites[operator]; isComparison {
		left = tighter(left, precedence)
	}
	return tighter(left, precedence-1) + " " + operator.String() + " " + tighter(right, precedence)
}

// isPlace reports whether code only names a variable or field, and so costs nothing to repeat.
func isPlace(code string) bool {
	if operator, _ := outermost(code); operator != token.ILLEGAL {
		return false
	}
	return !strings.ContainsAny(bare(code), "({")
}

// opposites are exact because no ordering of doubles is emitted before NaN is ruled out.
var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL,
	token.LSS: token.GEQ, token.GEQ: token.LSS,
	token.GTR: token.LEQ, token.LEQ: token.GTR,
}

func truth(b bool) string {
	if b {
		return always
	}
	return never
}

func and(conditions ...string) string { return joined(token.LAND, never, conditions) }

func or(conditions ...string) string { return joined(token.LOR, always, conditions) }

func joined(operator token.Token, decider string, conditions []string) string {
	var kept []string
	for _, condition := range conditions {
		switch condition {
		case decider:
			return decider
		case always, never:
		default:
			kept = append(kept, condition)
		}
	}
	switch len(kept) {
	case 0:
		return not(decider)
	case 1:
		return kept[0]
	}
	for i, condition := range kept {
		if inner, _ := outermost(condition); inner != operator {
			kept[i] = tighter(condition, token.LAND.Precedence())
		}
	}
	return strings.Join(kept, " "+operator.String()+" ")
}

func not(condition string) string {
	if condition == always || condition == never {
		return truth(condition == never)
	}
	condition = bare(condition)
	operator, operands := outermost(condition)
	switch opposite, isComparison := opposites[operator]; {
	case operator == token.LAND || operator == token.LOR:
		for i, operand := range operands {
			operands[i] = not(operand)
		}
		if operator == token.LAND {
			return or(operands...)
		}
		return and(operands...)
	case isComparison && len(operands) == 2:
		if isLength(operands[0]) && operands[1] == "0" {
			opposite = emptinessOpposite(operator)
		}
		return operands[0] + " " + opposite.String() + " " + operands[1]
	case operator == token.ILLEGAL && condition[0] == '!':
		return bare(condition[1:])
	}
	return "!" + tighter(condition, token.UnaryPrec)
}

func isLength(code string) bool {
	inner, ok := strings.CutPrefix(code, "len")
	return ok && bare(inner) != inner
}

// emptinessOpposite keeps to the customary len(x) == 0 and len(x) > 0.
func emptinessOpposite(operator token.Token) token.Token {
	switch operator {
	case token.GTR:
		return token.EQL
	case token.EQL:
		return token.GTR
	}
	return opposites[operator]
}

// is is the condition that code has the wanted value.
func is(code string, wanted bool) string {
	if wanted {
		return code
	}
	return not(code)
}

// lineWidth is the length beyond which a condition is broken into lines.
const lineWidth = 100

// wrapped breaks a long condition after its && and || operators.
func wrapped(condition string) string {
	if len(condition) <= lineWidth {
		return condition
	}
	if inner := bare(condition); inner != condition {
		return "(" + wrapped(inner) + ")"
	}
	operator, operands := outermost(condition)
	if operator != token.LAND && operator != token.LOR {
		return condition
	}
	for i, operand := range operands {
		operands[i] = wrapped(operand)
	}
	return strings.Join(operands, " "+operator.String()+"\n")
}
