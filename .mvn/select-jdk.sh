# shellcheck shell=sh
# Sourced by mvnw and demo. Points JAVA_HOME at a JDK 25 or later, which the build and the NAR need.

is_recent_jdk() {
  [ -x "$1/bin/javac" ] && [ "$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release" 2>/dev/null)" -ge 25 ] 2>/dev/null
}

select_jdk() {
  is_recent_jdk "${JAVA_HOME-}" && return
  default_jdk=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p' | tr -d '\r')
  for jdk in "$default_jdk" /usr/lib/jvm/* /usr/java/* /opt/java/* "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if is_recent_jdk "$jdk"; then
      export JAVA_HOME="$jdk"
      return
    fi
  done
  echo "No JDK 25 or later was found: install one (for example from https://adoptium.net), or point JAVA_HOME at it." >&2
  return 1
}

select_jdk
