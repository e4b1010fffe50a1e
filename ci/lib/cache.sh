# shellcheck shell=bash
# The tools that the scripts fetch live in one cache for the user, shared by every clone.

cache=${LEDGER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ledger}

# cached NAME FETCH: runs `FETCH FOLDER` unless $cache/NAME is already whole. Concurrent runs wait for the first, and
# a fetch that was cut short is started again. Call it as a plain command: inside an `if`, bash would ignore errors.
cached() {
	local folder=$cache/$1
	[[ -e $folder/.whole ]] && return
	mkdir -p "$cache"
	(
		# macOS and Git for Windows have no flock, but both have perl.
		if command -v flock >/dev/null; then flock 9; else perl -e 'open(my $f, ">&=", 9); flock($f, 2)'; fi
		[[ -e $folder/.whole ]] && exit
		echo "Fetching $1 into $folder" >&2
		rm -rf "$folder"
		mkdir "$folder"
		"$2" "$folder" >&2
		touch "$folder/.whole"
	) 9>"$folder.lock" </dev/null
}
