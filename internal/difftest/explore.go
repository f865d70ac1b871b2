package difftest

import (
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/crdwright/crdwright/internal/server"
)

// Options say how a kind is explored.
type Options struct {
	Seed uint64
	// Walks is the number of walks. Each starts at a valid object, aims at one
	// rule or node, and takes a dozen steps that change the object near it.
	Walks int
	// Starts are compared as they are, and some walks start at them. The others
	// start at a small valid object.
	Starts []Object
	// Visit, if set, sees every request that was compared.
	Visit func(Request, Outcome)
}

const (
	stepsPerWalk     = 12
	maxDisagreements = 5
	rulesBlocked     = "some validation rules were not checked"
)

type explorer struct {
	maker
	kind     *Kind
	resource *server.Resource
	options  Options
	report   Report
	root     *node
	nodes    []*node
	rules    []*rule
	// sorts are the disagreements so far, without their particulars.
	sorts map[string]bool
}

// Explore compares the generated code with the server. The same options give the same requests.
func (k *Kind) Explore(options Options) (Report, error) {
	resource, err := k.Server()
	if err != nil {
		return Report{}, err
	}
	name := fnv.New64()
	name.Write([]byte(k.Name()))
	e := &explorer{
		maker: maker{
			Rand:     rand.New(rand.NewPCG(options.Seed, name.Sum64())),
			hints:    &hints{},
			recent:   map[string][]any{},
			patterns: map[string]*pattern{},
		},
		kind: k, resource: resource, options: options,
		report: Report{Rules: Coverage{}},
		root:   newNode(resource.Structural(), nil, ""),
		sorts:  map[string]bool{},
	}
	e.nodes = slices.DeleteFunc(e.root.all(), (*node).isRootType)
	e.rules = attachRules(e.nodes, e.report.Rules)
	for _, obj := range options.Starts {
		e.try(Request{Operation: Create, New: obj})
	}
	var start Object
	for walk := 0; walk < options.Walks && len(e.report.Disagreements) < maxDisagreements; walk++ {
		if walk%25 == 0 {
			start = e.smallValidObject()
		}
		if target := e.aim(); len(options.Starts) > 0 && e.chance(30) {
			e.walk(e.startWith(target), target)
		} else {
			e.walk(start, target)
		}
	}
	return e.report, nil
}

// startWith prefers a given object that has the most of what the rule names.
func (e *explorer) startWith(target *node) Object {
	relevance := func(obj Object) int {
		names := map[string]bool{}
		for _, s := range rootSlot(e.root, obj).below() {
			if s.present && (s.node == target || e.hints.names[s.node.name]) {
				names[s.node.name] = true
			}
		}
		return len(names)
	}
	best := pick(&e.maker, e.options.Starts)
	for range 8 {
		if other := pick(&e.maker, e.options.Starts); relevance(other) > relevance(best) {
			best = other
		}
	}
	return best
}

// smallValidObject settles for the fewest errors if it finds no valid object.
func (e *explorer) smallValidObject() Object {
	e.hints = &hints{}
	best := Object{"metadata": Object{"name": "sample"}}
	var faults field.ErrorList
	fewest := 1 << 30
	for try := 0; try < 200 && fewest > 0; try++ {
		candidate := runtime.DeepCopyJSON(best)
		e.repair(rootSlot(e.root, candidate), faults)
		if len(e.root.rules) > 0 && try%4 == 3 {
			e.hints = pick(&e.maker, e.root.rules).hints
			e.changeNear(rootSlot(e.root, candidate))
		}
		outcome, ok := e.try(Request{Operation: Create, New: candidate})
		count := len(outcome.Errors)
		if e.isBlocked(outcome.Errors) {
			count += 100
		}
		if ok && (count <= fewest || fewest > 100) {
			best, faults, fewest = outcome.Sent.New, outcome.Errors, count
		}
	}
	return best
}

// aim chooses the node of the next walk, and favours rules that are yet to be seen both ways.
func (e *explorer) aim() *node {
	rules := slices.DeleteFunc(slices.Clone(e.rules), func(r *rule) bool { return r.seen.Both() })
	if len(rules) == 0 || e.chance(35) {
		rules = e.rules
	}
	if len(rules) > 0 && e.chance(65) {
		r := pick(&e.maker, rules)
		e.hints = r.hints
		return r.node
	}
	e.hints = &hints{}
	return pick(&e.maker, e.nodes)
}

// walk lets invalid objects become the old ones of updates, so that ratcheting
// shows, but soon turns back from those that keep the rules from running.
func (e *explorer) walk(start Object, target *node) {
	inStatus := target.inStatus() && e.resource.HasStatus()
	current := start
	for step := range stepsPerWalk {
		next := e.step(current, target, step == 0)
		probe := Request{Operation: Create, New: next}
		if inStatus {
			probe = Request{StatusUpdate, start, next}
		}
		outcome, ok := e.try(probe)
		for repairs := 0; ok && e.isBlocked(outcome.Errors) && repairs < 3 && e.chance(65); repairs++ {
			next = runtime.DeepCopyJSON(outcome.Sent.New)
			e.repair(rootSlot(e.root, next), outcome.Errors)
			probe.New = next
			outcome, ok = e.try(probe)
		}
		if !ok {
			continue
		}
		e.tryUpdates(current, next, inStatus)
		if e.chance(30) {
			e.try(Request{Operation: Default, New: next})
		}
		if !e.isBlocked(outcome.Errors) {
			current = next
		} else if e.chance(50) {
			e.tryUpdates(next, e.step(next, target, false), inStatus)
		}
	}
}

func (e *explorer) step(from Object, target *node, first bool) Object {
	next := runtime.DeepCopyJSON(from)
	root := rootSlot(e.root, next)
	if !first && e.chance(10) {
		e.changeNear(root)
		return next
	}
	for more := true; more; more = e.chance(25) {
		if s := e.reach(root, target); s.value == nil {
			s.set(e.value(target, 1))
		} else {
			e.changeNear(s)
		}
	}
	return next
}

func (e *explorer) tryUpdates(old, obj Object, inStatus bool) {
	if e.chance(5) {
		old = obj
	} else if e.chance(25) {
		old, obj = obj, old
	}
	if !inStatus || e.chance(20) {
		e.try(Request{Update, old, obj})
	}
	if inStatus || e.resource.HasStatus() && e.chance(20) {
		e.try(Request{StatusUpdate, old, obj})
	}
}

func (e *explorer) isBlocked(errs field.ErrorList) bool {
	if len(e.rules) > 0 {
		return mentions(errs, rulesBlocked)
	}
	return slices.ContainsFunc(errs, func(err *field.Error) bool {
		return slices.Contains([]field.ErrorType{
			field.ErrorTypeRequired, field.ErrorTypeNotSupported, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
		}, err.Type)
	})
}

// try compares and keeps count. It returns false if r cannot be sent.
func (e *explorer) try(r Request) (Outcome, bool) {
	outcome, err := e.kind.Compare(r)
	if err != nil {
		return Outcome{}, false
	}
	e.report.Requests++
	switch {
	case r.Operation == Default:
	case e.isBlocked(outcome.Errors):
		e.report.Blocked++
	default:
		if len(outcome.Errors) == 0 {
			e.report.Valid++
		}
		e.watch(outcome)
	}
	if outcome.Difference != "" {
		e.disagree(Disagreement{r, outcome.Difference})
	}
	if e.options.Visit != nil {
		e.options.Visit(r, outcome)
	}
	return outcome, true
}

func (e *explorer) watch(outcome Outcome) {
	if !slices.ContainsFunc(e.rules, func(r *rule) bool { return !r.seen.Both() }) {
		return
	}
	var pair *common.CorrelatedObject
	if old, err := e.resource.Decode(outcome.Sent.Old); err == nil && outcome.Sent.Old != nil {
		pair = common.NewCorrelatedObject(outcome.judged, old, &model.Structural{Structural: e.resource.Structural()})
	}
	watchRules(rootSlot(e.root, outcome.judged), pair, outcome.Errors)
}

var particulars = regexp.MustCompile(`\d+|\\".*\\"|(?s:\n.*)`)

func (d Disagreement) sort() string { return particulars.ReplaceAllString(d.Difference, "") }

func (e *explorer) disagree(found Disagreement) {
	if len(e.report.Disagreements) >= maxDisagreements || e.sorts[found.sort()] {
		return
	}
	small := e.kind.shrink(found)
	if !e.sorts[small.sort()] {
		e.report.Disagreements = append(e.report.Disagreements, small)
	}
	e.sorts[found.sort()], e.sorts[small.sort()] = true, true
}
