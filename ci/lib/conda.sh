# shellcheck shell=bash
# Finds programs that Debian lacks, or has too old.

# shellcheck source=ci/lib/cache.sh
source "$(dirname "${BASH_SOURCE[0]}")/cache.sh"

fetch_from_conda() { micromamba create -q -y -p "$1/conda" --override-channels -c conda-forge "$conda_package"; }

# conda_program NAME VERSION [PACKAGE] sets `found` to that program: conda-forge's build, or without micromamba the one on PATH.
# shellcheck disable=SC2034 # the caller reads it
conda_program() {
	local conda_package=${3:-$1}=$2
	if [[ -e $cache/$1-$2/.whole ]] || command -v micromamba >/dev/null; then
		cached "$1-$2" fetch_from_conda
		found=$cache/$1-$2/conda/bin/$1
	elif ! found=$(command -v "$1"); then
		echo "This needs $1 $2. Put it on PATH, or put micromamba there to have it fetched." >&2
		exit 127
	fi
}
