package cli

import (
	"encoding/json"
	"fmt"
	"go/token"
	"io"

	"github.com/crdwright/crdwright/internal/diagnostic"
	"github.com/crdwright/crdwright/internal/manifest"
)

// problemWriter prints problems as they come, so that none has to be kept.
type problemWriter interface {
	problem(manifest.Problem) error
	// finish ends the report. summary is nil if the run broke off.
	finish(summary *manifest.Summary) error
}

func (a *app) newProblemWriter(format string) (problemWriter, error) {
	switch format {
	case "text":
		return textProblems{a}, nil
	case "json":
		return &jsonProblems{out: a.stdout}, nil
	}
	return nil, fmt.Errorf("--output is text or json, not %q", format)
}

type textProblems struct{ app *app }

func (w textProblems) problem(p manifest.Problem) error {
	_, err := fmt.Fprint(w.app.stdout, logText(p.String()+"\n"))
	w.app.annotate(diagnostic.Diagnostic{
		Pos:      token.Position{Filename: p.File, Line: p.Line, Column: p.Column},
		Severity: diagnostic.Error,
		Message:  p.Text(),
	})
	return err
}

func (w textProblems) finish(summary *manifest.Summary) error {
	if summary == nil {
		return nil
	}
	_, err := fmt.Fprintln(w.app.stdout, summary)
	return err
}

// jsonProblems writes one object, with a line for each problem.
type jsonProblems struct {
	out     io.Writer
	started bool
}

const jsonOpening = `{"problems": [`

func (w *jsonProblems) problem(p manifest.Problem) error {
	before := ","
	if !w.started {
		before, w.started = jsonOpening, true
	}
	return w.write(before+"\n  ", p, "")
}

func (w *jsonProblems) finish(summary *manifest.Summary) error {
	switch {
	case w.started:
		return w.write("\n], \"summary\": ", summary, "}\n")
	case summary != nil:
		return w.write(jsonOpening+`], "summary": `, summary, "}\n")
	}
	return nil
}

func (w *jsonProblems) write(before string, value any, after string) error {
	encoded, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(w.out, "%s%s%s", before, encoded, after)
	}
	return err
}
