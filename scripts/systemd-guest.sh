#!/bin/sh
# Runs the tests that need a real systemd user manager in an emulated Debian guest.
# Arguments go to pytest. The guest is built once, as root, in $SYSTEMD_GUEST; delete it to rebuild.
set -eu
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin
guest=${SYSTEMD_GUEST:-.systemd_cache}
pip=${PIP:-.venv/bin/pip}
release=bookworm
release_python=3.11

# Where this machine's apt gets the archive with that label. Empty if it does not.
mirror() {
    apt-get indextargets --format '$(REPO_URI)' "Label: $1" | head -n 1
}

build() {
    root=$guest/root.tree
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase --arch=amd64 "$release" "$root" $(mirror Debian)
    security=$(mirror Debian-Security)
    [ -z "$security" ] || echo "deb $security $release-security main" >>"$root/etc/apt/sources.list"
    # No package may start its service on this machine.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive sh -ec '
        apt-get update
        apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io \
            linux-image-cloud-amd64 systemd-sysv libpam-systemd dbus-user-session procps python3 \
            chromium chromium-headless-shell
        apt-get clean
        useradd --create-home --uid 1000 tester'
    echo guest >"$root/etc/hostname"
    echo '127.0.0.1 localhost guest' >"$root/etc/hosts"
    mkdir "$root/mnt/run"
    echo '/dev/vdb /mnt/run ext4 defaults' >"$root/etc/fstab"
    cat >"$root/etc/systemd/system/tests.service" <<'UNIT'
[Unit]
Wants=dbus.service systemd-logind.service systemd-user-sessions.service
After=dbus.service systemd-logind.service systemd-user-sessions.service
SuccessAction=poweroff-immediate
FailureAction=poweroff-immediate
[Service]
ExecStart=/bin/sh /mnt/run/boot.sh
UNIT
    cp -L "$root/vmlinuz" "$root/initrd.img" "$guest"
    mke2fs -q -F -t ext4 -d "$root" "$guest/root.new" 3G
    chmod a+r "$guest/vmlinuz" "$guest/initrd.img" "$guest/root.new"
    mv "$guest/root.new" "$guest/root.img"
    rm -rf --one-file-system "$root"
}

if [ "${1:-}" = --build ]; then
    build
    exit
fi

mkdir -p "$guest"
if [ ! -e "$guest/root.img" ]; then
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Building the guest; see $guest/build.log"
    # What debootstrap mounts stays in a namespace of its own.
    $as_root env SYSTEMD_GUEST="$guest" unshare --mount sh scripts/systemd-guest.sh --build \
        >"$guest/build.log" 2>&1 || { tail "$guest/build.log" >&2; exit 1; }
fi

run=$guest/run.tree
rm -rf "$run" "$guest/run.img" "$guest/status"
mkdir -p "$run/checkout"
git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -x -C "$run/checkout"
"$pip" install -q --target "$run/site" --python-version "$release_python" \
    --only-binary :all: "$run/checkout" pytest-timeout
for argument; do printf '%s\n' "$argument"; done >"$run/arguments"
cat >"$run/tests.sh" <<'GUEST'
set -e
systemctl --version | head -n 1
chromium --version 2>/dev/null
echo "$(id -un) in $(cat /proc/self/cgroup)"
cd /mnt/run/checkout
# With this launcher asked for, a missing manager fails the tests and does not skip them.
export PYTHONPATH=/mnt/run/checkout:/mnt/run/site PYTEST_CDP_LAUNCHER=systemd
exec python3 -m pytest -v -s -ra --color=no tests/launcher/test_real_systemd.py @../arguments
GUEST
cat >"$run/boot.sh" <<'GUEST'
chown -R tester /mnt/run/checkout
exec >/dev/ttyS1 2>&1
stty -F /dev/ttyS1 -opost
# A login, so that logind starts the user's manager.
runuser --login tester -c 'sh /mnt/run/tests.sh'
printf %s $? >/dev/ttyS2
# Setting a terminal waits until its output has been sent.
stty -F /dev/ttyS1 -opost
GUEST
chmod -R a+rX "$run"
mke2fs -q -t ext4 -d "$run" "$guest/run.img" 512M >/dev/null

# The three serial ports carry the console, pytest's output and its status.
echo "Booting the guest; see $guest/console.log"
timeout --foreground 3600 nice qemu-system-x86_64 -accel tcg -cpu Nehalem -smp 1 -m 3G \
    -nodefaults -nic none -display none -no-reboot \
    -kernel "$guest/vmlinuz" -initrd "$guest/initrd.img" \
    -append 'root=/dev/vda rw console=ttyS0 panic=-1 mitigations=off systemd.unit=tests.service' \
    -drive "file=$guest/root.img,format=raw,if=virtio,snapshot=on" \
    -drive "file=$guest/run.img,format=raw,if=virtio" \
    -serial "file:$guest/console.log" -serial stdio -serial "file:$guest/status" </dev/null
if [ ! -s "$guest/status" ]; then
    echo "The guest ended before its tests did." >&2
    exit 1
fi
exit "$(cat "$guest/status")"
