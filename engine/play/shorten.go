package play

import (
	"fmt"
	"slices"
	"strings"

	"ledger/engine"
)

// A failure must fit on a screen, however many actors or events it is about.
const (
	maxMessageLines = 8
	maxReceiptLines = 36
	// maxExamples is how many lines are kept of a list that is too long to show whole.
	maxExamples = 5
)

// shorten cuts a failure's message and receipts down to a screen. It does not modify the receipts themselves.
func (c *Check) shorten() {
	if lines := strings.Split(c.Message, "\n"); len(lines) > maxMessageLines {
		c.Message = strings.Join(lines[:maxMessageLines-1], "\n") + fmt.Sprintf("\n… and %d more", len(lines)-maxMessageLines+1)
	}
	if size := countLines(c.Receipts...); size > maxReceiptLines {
		c.Receipts = append(fit(c.Receipts, maxReceiptLines-1), &engine.Receipt{
			Kind: engine.ReceiptMore, Text: fmt.Sprintf("`ledger explain` on this step shows all %d lines", size),
		})
	}
}

func countLines(receipts ...*engine.Receipt) int {
	count := len(receipts)
	for _, receipt := range receipts {
		count += countLines(receipt.Lines...)
	}
	return count
}

// fit returns a copy of some receipts that takes no more than room lines. It drops the deepest details first, and marks
// with "…" each line whose details it drops. The room must be at least 2, or at least one line for each receipt.
func fit(receipts []*engine.Receipt, room int) []*engine.Receipt {
	if len(receipts) > room {
		kept := min(maxExamples, room-1)
		more := &engine.Receipt{Kind: engine.ReceiptMore, Text: fmt.Sprintf("… and %d more", len(receipts)-kept)}
		return append(fit(receipts[:kept], room-1), more)
	}
	// The smallest receipts take their share first, so that the others get the room that they leave.
	sizes, bySize := make([]int, len(receipts)), make([]int, len(receipts))
	for i, receipt := range receipts {
		sizes[i], bySize[i] = countLines(receipt), i
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return sizes[a] - sizes[b] })
	fitted := slices.Clone(receipts)
	for done, i := range bySize {
		if share := room / (len(receipts) - done); sizes[i] > share {
			short := *receipts[i]
			if share > min(2, len(short.Lines)) {
				short.Lines = fit(short.Lines, share-1)
			} else {
				short.Text, short.Lines = short.Text+" …", nil
			}
			fitted[i] = &short
		}
		room -= countLines(fitted[i])
	}
	return fitted
}
