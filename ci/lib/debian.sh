# shellcheck shell=bash
# Gets programs from Debian: testing's, unpacked with every library that they need, or the system's own, installed.

# debian_mirror prints the mirror that this machine's apt uses for Debian itself, and nothing on other systems.
debian_mirror() {
	grep -qsx 'ID=debian' /etc/os-release || return 0
	# shellcheck disable=SC2016 # apt expands these
	apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
		awk -v suite="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" \
			'!found && ($1 == suite || $1 ~ /^((old)*stable|testing|unstable|sid)$/) { found = 1; print $2 }'
}

# unpack_debian ROOT PACKAGE...     DEBIAN_ARCH, such as arm64, picks another processor's
unpack_debian() {
	local root=$1 apt=$1/apt arch=${DEBIAN_ARCH:-$(dpkg --print-architecture)} deb
	mkdir -p "$apt"/{lists/partial,cache/archives/partial,none}
	touch "$apt/status"
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) forky main" >"$apt/sources.list"
	# The machine's own settings (a proxy, say) stay, and its hooks, which tend the system's folders, do not.
	cat >"$apt/apt.conf" <<-END
		Dir::State::lists "$apt/lists"; Dir::State::status "$apt/status"; Dir::State::extended_states "$apt/states";
		Dir::Cache "$apt/cache"; Dir::Etc::sourcelist "$apt/sources.list"; Dir::Etc::sourceparts "$apt/none";
		Dir::Etc::preferences "$apt/preferences"; Dir::Etc::preferencesparts "$apt/none";
		APT::Default-Release ""; APT::Sandbox::User "$(id -un)"; Acquire::Retries "3";
		#clear APT::Architectures;
		APT::Architecture "$arch"; APT::Architectures { "$arch"; };
		#clear APT::Update::Post-Invoke;
		#clear APT::Update::Post-Invoke-Success;
	END
	apt-get -c "$apt/apt.conf" -qq --error-on=any update
	apt-get -c "$apt/apt.conf" -qq install --download-only --no-install-recommends "${@:2}"
	for deb in "$apt"/cache/archives/*.deb; do dpkg -x "$deb" "$root"; done
	rm -rf "$apt"
}

# install_debian PACKAGE... installs the system's own packages, as root or through a sudo that asks nothing.
install_debian() {
	local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3)
	((EUID == 0)) || apt=(sudo -n "${apt[@]}")
	{ "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "$@"; } >&2 </dev/null
}
