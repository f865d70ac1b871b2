package expand

import "github.com/crdwright/crdwright/internal/support/check"

// NewReport returns a report for the checks of expanded values.
func NewReport() *check.Report {
	return &check.Report{Ungated: true, Discreet: true}
}

// CheckNow checks the value at a place before the run goes on.
func CheckNow[T any](at Place, validate func(*check.Report, *check.Path, T), value T) {
	report := NewReport()
	validate(report, at.checkPath(), value)
	faults := report.Errors()
	at.run.faults = append(at.run.faults, faults...)
	at.run.failures += len(faults)
}

// checkPath returns the path of the result.
func (at Place) checkPath() *check.Path {
	if at.step == 0 {
		return nil
	}
	last, parent := at.last(), at.parent().checkPath()
	switch last.index {
	case keyStep:
		return parent.Key(last.name)
	case fieldStep, intoStep:
		return parent.Field(at.resultName())
	}
	return parent.Index(last.index)
}
