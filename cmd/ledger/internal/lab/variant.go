package lab

import (
	"slices"
	"strings"

	"ledger/cmd/ledger/internal/swap"
	"ledger/lang"
)

// A variant is one version of the plays and their rules.
type variant struct {
	// settings are NAME=VALUE, and against are the files that replace the plays' own catalog.
	settings, against []string
	swaps             []swap.Swap
}

func (st *Study) baseVariant() variant {
	return variant{settings: slices.Clone(st.options.Set), swaps: slices.Clone(st.options.Swaps)}
}

func (st *Study) againstVariant() variant {
	v := st.baseVariant()
	v.against = st.options.Against
	return v
}

// variantAt returns the variant at a point of the sweeps, and its label.
func (st *Study) variantAt(point []string) (v variant, label string) {
	v = st.baseVariant()
	var labels []string
	for i, value := range point {
		axis := st.axes[i]
		if labels = append(labels, axis.Name+"="+value); axis.swaps {
			v.swaps = append(v.swaps, swap.Swap{Old: axis.Name, New: value})
		} else {
			v.settings = append(v.settings, labels[i])
		}
	}
	return v, strings.Join(labels, ", ")
}

// flags returns the flags that make `ledger play` run the variant.
func (v variant) flags() (all []string) {
	for _, file := range v.against {
		all = append(all, "--against", file)
	}
	for _, setting := range v.settings {
		all = append(all, "--set", setting)
	}
	for _, s := range v.swaps {
		all = append(all, "--swap", s.String())
	}
	return all
}

// load loads a file that has already loaded without settings or swaps, so any error is caused by them.
func (st *Study) load(file string, v variant) (*lang.Plays, error) {
	if err := swap.Check(st.fsys, []string{file}, v.swaps); err != nil {
		return nil, usagef("%s: %v", file, err)
	}
	options := []lang.Option{lang.Against(v.against...)}
	for _, setting := range v.settings {
		name, value, _ := strings.Cut(setting, "=")
		options = append(options, lang.Set(strings.TrimSpace(name), value))
	}
	plays, diagnostics := lang.LoadPlays(swap.FS(st.fsys, v.swaps), file, options...)
	if i := slices.IndexFunc(diagnostics, func(d lang.Diagnostic) bool { return d.Severity == lang.SeverityError }); i >= 0 {
		return nil, usagef("%s: %s", diagnostics[i].File, diagnostics[i].Message)
	}
	return plays, nil
}

// checkSweeps loads a file at both ends of the sweeps, and with each name, so that a mistake is found before any run.
func (st *Study) checkSweeps(file string) error {
	if len(st.points) == 0 {
		return nil
	}
	points := [][]string{st.points[0], st.points[len(st.points)-1]}
	for i, axis := range st.axes {
		if axis.Numbers != nil {
			continue
		}
		for _, name := range axis.Values {
			points = append(points, slices.Replace(slices.Clone(st.points[0]), i, i+1, name))
		}
	}
	for _, point := range points {
		v, _ := st.variantAt(point)
		if _, err := st.load(file, v); err != nil {
			return err
		}
	}
	return nil
}
