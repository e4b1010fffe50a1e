package lab

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ledger/cmd/ledger/internal/swap"
	"ledger/engine"
	"ledger/internal/ir"
)

// An Axis is a sweep: a name, and each value that it takes.
type Axis struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Numbers are the Values without their Unit. It is nil if the values are names.
	Numbers []float64 `json:"-"`
	Unit    string    `json:"-"`

	// swaps is true if each value replaces the name in the play, and false if it is a setting of the catalog.
	swaps bool
}

var (
	sweepForm  = regexp.MustCompile(`^([^=]+)=(.+?)\.\.([^:]+)(?::(.+))?$`)
	amountForm = regexp.MustCompile(`^\s*(-?[\d.]+)\s*(%|s|ms|ticks?|)\s*$`)
)

// parseAmount reads a number with a unit, which it returns as a catalog writes it.
func parseAmount(text string) (n engine.Number, unit string, err error) {
	parts := amountForm.FindStringSubmatch(text)
	if parts == nil {
		return 0, "", fmt.Errorf("`%s` is not a number, a percentage or a duration", text)
	}
	if n, err = engine.ParseNumber(parts[1]); err != nil {
		return 0, "", fmt.Errorf("`%s`: %w", text, err)
	}
	if strings.HasPrefix(parts[2], "tick") {
		return n, " ticks", nil
	}
	return n, parts[2], nil
}

func parseSweep(text string, catalog *ir.Catalog) (Axis, error) {
	if parts := sweepForm.FindStringSubmatch(text); parts != nil {
		return parseRange(text, parts)
	}
	name, list, _ := strings.Cut(text, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	if parent, ok := strings.CutPrefix(strings.TrimSpace(list), "from "); ok {
		parent = strings.TrimSpace(parent)
		if axis.Values = leafArchetypes(catalog, parent); axis.Values == nil {
			return Axis{}, usagef("--sweep %s: there is no archetype `%s`%s", text, parent, suggestion(parent, namesOf(catalog.Archetypes)))
		}
	} else {
		for value := range strings.SplitSeq(list, ",") {
			axis.Values = append(axis.Values, strings.TrimSpace(value))
		}
	}
	if len(axis.Values) > maxValues {
		return Axis{}, usagef("--sweep %s: that is past the limit of %s values", axis.Name, commas(maxValues))
	}
	if !slices.ContainsFunc(axis.Values, func(value string) bool { return !swap.IsName(value) }) {
		axis.swaps = swap.IsName(axis.Name) && !slices.Contains(namesOf(catalog.Consts), axis.Name)
		return axis, nil
	}
	for i, value := range axis.Values {
		n, unit, err := parseAmount(value)
		if i == 0 {
			axis.Unit = unit
		}
		switch {
		case err != nil:
			return Axis{}, usagef("--sweep %s: write NAME=FROM..TO:STEP, such as Knight.Armour=0..50:10, or a list of numbers or of names, such as Ogre=Imp,Troll", text)
		case i > 0 && n.Float() <= axis.Numbers[i-1] || unit != axis.Unit:
			return Axis{}, usagef("--sweep %s: list the values from low to high, in one unit", text)
		}
		axis.Numbers = append(axis.Numbers, n.Float())
	}
	return axis, nil
}

// leafArchetypes names the archetypes that are made from a parent, or are that parent, and have no children.
func leafArchetypes(catalog *ir.Catalog, parent string) (names []string) {
	hasChild := map[ir.ArchetypeID]bool{}
	for _, archetype := range catalog.Archetypes {
		hasChild[archetype.Parent] = true
	}
	for _, id := range family(catalog, parent) {
		if !hasChild[id] {
			names = append(names, catalog.Archetypes[id].Name)
		}
	}
	return names
}

// parseRange reads the parts that sweepForm matched.
func parseRange(text string, parts []string) (Axis, error) {
	from, unit, fromErr := parseAmount(parts[2])
	to, toUnit, toErr := parseAmount(parts[3])
	// Zero needs no unit, because people write 0..100%.
	if from == 0 && unit == "" {
		unit = toUnit
	} else if to == 0 && toUnit == "" {
		toUnit = unit
	}
	step, stepUnit, stepErr := parseAmount(cmp.Or(parts[4], "1"+unit))
	switch err := cmp.Or(fromErr, toErr, stepErr); {
	case err != nil:
		return Axis{}, usagef("--sweep %s: %v", text, err)
	case unit != toUnit || unit != stepUnit:
		return Axis{}, usagef("--sweep %s: write FROM, TO and STEP in one unit, such as 1s..3s:0.5s", text)
	case step <= 0:
		return Axis{}, usagef("--sweep %s: the step must be above 0", text)
	case from > to:
		return Axis{}, usagef("--sweep %s: it goes from low to high; did you mean `%s..%s`?", text, parts[3], parts[2])
	}
	// The span may overflow a signed number, but it always fits an unsigned one.
	steps := uint64(to-from) / uint64(step)
	if steps >= maxValues {
		return Axis{}, usagef("--sweep %s: that is past the limit of %s values; take a larger step", text, commas(maxValues))
	}
	axis := Axis{Name: strings.TrimSpace(parts[1]), Unit: unit}
	for i := range engine.Number(steps + 1) {
		value := from + i*step
		axis.Values, axis.Numbers = append(axis.Values, value.String()+unit), append(axis.Numbers, value.Float())
	}
	return axis, nil
}

// parseSweeps returns the axes, and the values of each point of their grid.
func parseSweeps(sweeps []string, catalog *ir.Catalog) (axes []Axis, points [][]string, err error) {
	for _, text := range sweeps {
		axis, err := parseSweep(text, catalog)
		if err != nil {
			return nil, nil, err
		}
		axes = append(axes, axis)
	}
	switch {
	case len(axes) == 0:
		return nil, nil, nil
	case len(axes) == 1:
		return axes, slices.Collect(slices.Chunk(axes[0].Values, 1)), nil
	case axes[0].Name == axes[1].Name:
		return nil, nil, usagef("%s is swept twice", axes[0].Name)
	case len(axes[0].Values)*len(axes[1].Values) > maxPoints:
		return nil, nil, usagef("a grid of %d by %d is past the limit of %s points; take larger steps",
			len(axes[0].Values), len(axes[1].Values), commas(maxPoints))
	}
	for _, first := range axes[0].Values {
		for _, second := range axes[1].Values {
			points = append(points, []string{first, second})
		}
	}
	return axes, points, nil
}
