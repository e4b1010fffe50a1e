package site

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ledger/internal/ir"
)

// A pipeline is the output of `ledger pipeline` for one pool, parsed so that the page can lay it out.
type pipeline struct {
	Pool   string
	Stages []*stage
	Lint   string
}

type stage struct {
	Name  string
	Rules []*rule
}

type rule struct {
	Effect, Header, Does string
	At                   place
}

// The file's name is matched against the catalog's, since both it and the header may hold parentheses.
var ruleLine = regexp.MustCompile(`^  ([^:]+): (.*):(\d+)\)$`)

// pipelines lists the damage pool, and each other pool whose changes meet a rule. A file that is only a part of
// its catalog lists just the pools that it declares, or every part's page would repeat the whole.
func (b *builder) pipelines(r *recipe) (all []pipeline) {
	if r.catalog == nil {
		return nil
	}
	catalog := ir.Open(r.catalog)
	whole := len(r.PlayFiles) > 0 || slices.Index(catalog.Files, r.source) == len(catalog.Files)-1
	for id, pool := range catalog.Pools {
		if !whole && pool.Pos.File != r.source {
			continue
		}
		text, _ := r.catalog.Pipeline(pool.Name) // the name is the catalog's own
		switch p := b.parsePipeline(r, pool.Name, text); {
		case ir.PoolID(id) == catalog.DamagePool:
			all = slices.Insert(all, 0, p)
		case len(p.Stages) > 0:
			all = append(all, p)
		}
	}
	return all
}

func (b *builder) parsePipeline(r *recipe, pool, text string) pipeline {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	p := pipeline{Pool: pool, Lint: lines[len(lines)-1]}
	current, last := new(stage), new(rule)
	for _, text := range lines[1 : len(lines)-1] {
		if does, ok := strings.CutPrefix(text, "    "); ok {
			last.Does = does
		} else if parts := ruleLine.FindStringSubmatch(text); parts != nil {
			last = &rule{Effect: parts[1], Header: parts[2]}
			number, _ := strconv.Atoi(parts[3])
			for _, file := range r.catalog.Files() {
				if header, ok := strings.CutSuffix(parts[2], " ("+file); ok {
					last.Header, last.At = header, b.place(r, file, number)
				}
			}
			current.Rules = append(current.Rules, last)
		} else {
			current = &stage{Name: text}
			p.Stages = append(p.Stages, current)
		}
	}
	return p
}
