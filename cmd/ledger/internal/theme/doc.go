// Package theme is the look that the lab's page and the site share: colours for light and dark, type, and the
// button that switches between them. It imports nothing of Ledger.
package theme
