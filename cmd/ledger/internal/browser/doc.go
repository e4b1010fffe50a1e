// Package browser holds the tests that open the lab's page and the site in Chromium, which ci/chromium finds or
// installs. They are together so that one browser serves them all. They load only files.
//
// If LEDGER_SCREENSHOTS names a folder, they leave a picture there of each page, wide and narrow.
package browser
