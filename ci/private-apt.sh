# shellcheck shell=sh
# Sourced by the scripts that download from Debian sid without installing anything. They define `die`.

# use_private_apt FOLDER deb|deb-src: afterward, run apt-get with -c FOLDER/apt.conf.
use_private_apt() {
  state=$1
  # The mirror is whichever one this machine's apt uses for Debian's main archive.
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
  if [ -z "$mirror" ]; then # no package lists yet: go by the configured sources alone
    # shellcheck disable=SC1091
    codename=$(. /etc/os-release && echo "$VERSION_CODENAME")
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
      "Release: $codename" 'Component: main' | head -n 1)
  fi
  [ -n "$mirror" ] || die "no Debian mirror in this machine's apt configuration"
  mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$state/empty"
  : >"$state/status"
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" \
    >"$state/sources.list"
  # Read after the machine's own configuration: its proxy settings stay, its hooks go.
  cat >"$state/apt.conf" <<CONF
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Default-Release;
#clear DPkg;
Dir::State "$state";
Dir::State::lists "$state/lists";
Dir::State::status "$state/status";
Dir::Cache "$state/cache";
Dir::Log "$state";
Dir::Etc::sourcelist "$state/sources.list";
Dir::Etc::sourceparts "$state/empty";
Dir::Etc::preferences "$state/empty/none";
Dir::Etc::preferencesparts "$state/empty";
APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
Acquire::Retries "3";
CONF
  apt-get -c "$state/apt.conf" -qq --error-on=any update
}
