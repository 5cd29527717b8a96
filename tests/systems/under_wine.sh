#!/usr/bin/env bash
# The programs of a zip, under wine and against those in build/bin. windows.sh gives it a network of its own.
# Usage: under_wine.sh ZIP
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[[ $(ip -oneline address | wc -l) == 0 ]] || fail "this must run in a new network namespace"
ip link set lo up
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache
trap 'wineserver --kill || true; jobs -p | xargs -r kill 2>/dev/null || true; wait; rm -rf "$work"' EXIT
start_display
quietly wineboot --init
unzip -q "$1" -d "$work/Zoë の games"
windows=$(echo "$work/Zoë の games"/*)
linux=$build/bin
pictures=$build/pictures
mkdir -p "$pictures"
cd "$work"

# serve COMMAND...: sets $server and $address. Its commands come through descriptor 4.
serve() {
    rm -f commands && mkfifo commands && : >server.log && exec 4<>commands
    "$@" --bind 127.0.0.1 --port 0 <commands >answers 2>server.log &
    server=$!
    address=$(server_address $server server.log) || fail "$(<server.log)"
}

stop_server() {
    kill -INT "$server"
    wait "$server" || fail "the server did not stop cleanly: $(<server.log)"
    grep -q 'stopped after' server.log || fail "the server did not stop cleanly: $(<server.log)"
}

# play_swarm PICTURE COMMAND...: the servers have bots, so that the missiles have something to steer after.
play_swarm() {
    "${@:2}" --connect "$address" --name Zoë --password clé --autopilot --seconds 15 --screenshot 戦い.png >match.json
    mv 戦い.png "$pictures/$1.png"
    expect match.json '.metres_flown > 300 and .shots_seen > 2000 and .desyncs == 0 and any(.scoreboard[]; .name == "Zoë")'
}

plays_on_a_linux_server() {
    serve "$linux/seeker-server" --swarm 2000 --map canyon --bots 7 --password clé
    play_swarm windows-swarm wine "$windows/seeker.exe"
    stop_server
}

serves_a_linux_game() {
    SEEKER_PASSWORD=clé serve wine "$windows/seeker-server.exe" --swarm 2000 --map canyon --bots 7 --state-dir 状態 --http 127.0.0.1:0
    # A player who vanishes without a word, and to whom the server goes on sending, must not disturb the next.
    "$linux/seeker-lab" clients --connect "$address" --password clé --seconds 60 >/dev/null 2>&1 &
    await grep -q joined server.log
    kill -KILL $! && { wait $! || true; } 2>/dev/null
    play_swarm linux-on-windows "$linux/seeker"

    for reason in première deuxième; do
        printf 'ban 192.0.2.7 %s\r\n' $reason >&4
        await grep -qs $reason 状態/bans.json
    done
    [[ $(ls 状態) == bans.json ]] || fail "saving left files behind: $(ls 状態)"
    curl --fail --silent --noproxy '*' "http://$(grep -oP 'http on \K[0-9.:]+' server.log)/metrics" >metrics
    grep -q '^seeker_tick_duration_seconds_count [1-9]' metrics || fail "it counts no ticks: $(<metrics)"
    refuses 1 'in use' seeker-server.exe --bind 127.0.0.1 --port "${address#*:}"
    stop_server
}

# refuses CODE WORDS PROGRAM FLAG...
refuses() {
    local code=0
    wine "$windows/$3" "${@:4}" 2>refusal || code=$?
    [[ $code == "$1" && $(<refusal) == *"$2"* ]] || fail "$3 gave $code, and said: $(<refusal)"
}

# prints_alike PROGRAM FLAG...
prints_alike() {
    "$linux/$1" "${@:2}" >on-linux
    wine "$windows/$1.exe" "${@:2}" >on-windows
    diff on-linux on-windows
}

reads_and_prints_as_on_linux() {
    prints_alike seeker --version
    prints_alike seeker-server --name Zoë --print-config
    for encoding in UTF-16 UTF-16BE CP1252; do
        printf '[weapon."fusée€"]\r\nlifetime = 900\r\n' | iconv -t $encoding >武器🚀.toml
        prints_alike seeker-lab inspect 武器🚀.toml
    done
    prints_alike seeker-lab fly --weapon skimmer --map hills --from 100,100,200 --direction 1,1,0 --target 900,700,90
    convert -size 65x65 gradient: -depth 16 pente.png
    for compression in Zip LZW; do
        convert pente.png -compress $compression 地図.tif
        prints_alike seeker-lab inspect 地図.tif
    done
    refuses 2 'données.toml' seeker.exe --play --weapons données.toml
}

experiments_without_gnuplot() {
    printf 'bots = 7\nswarm = 300\nlink = "mobile"\nseconds = 4\nscheme = ["torque", "delta", "replay"]\n' >expérience.toml
    quietly "$linux/seeker-lab" run expérience.toml --out expected
    wine "$windows/seeker-lab.exe" run expérience.toml --out résultats >/dev/null 2>lab.log
    diff expected/results.csv résultats/results.csv
    grep -q '<table' résultats/report.html || fail "the report has no tables"
    grep -q 'gnuplot.info' lab.log || fail "it does not say how to get the plots: $(<lab.log)"
}

# Its one "plot" is the folder that it was started in, its argument, and the start of what it read.
runs_gnuplot_from_the_path() {
    mkdir "outils à part"
    x86_64-w64-mingw32-gcc-posix -x c - -o "outils à part/gnuplot.exe" <<'C'
#include <io.h>
#include <stdio.h>
int main(int count, char** words) {
    char line[4] = "";
    fgets(line, sizeof line, stdin);
    printf("<svg>%d %s %s</svg>", _access("../results.csv", 0), words[count - 1], line);
}
C
    WINEPATH=$(winepath --windows "outils à part") quietly wine "$windows/seeker-lab.exe" run expérience.toml --out tracés
    grep -q '<svg>0 --default-settings set</svg>' tracés/report.html || fail "gnuplot's answer is not in the report"
}

# Each system's lab must give back, from the other's recording, the trace that the other's server wrote.
plays_recordings_both_ways() {
    local flags=(--bind 127.0.0.1 --port 0 --bots 8 --swarm 300 --swarm-weapon skimmer --seconds 3)
    quietly "$linux/seeker-server" "${flags[@]}" --record "de Linux" --trace linux.csv
    quietly wine "$windows/seeker-server.exe" "${flags[@]}" --record "enregistré" --trace windows.csv
    quietly wine "$windows/seeker-lab.exe" export "de Linux"/*.seekrec --trace linux-again.csv
    quietly "$linux/seeker-lab" export enregistré/*.seekrec --trace windows-again.csv
    cmp linux.csv linux-again.csv
    cmp windows.csv windows-again.csv
    wine "$windows/seeker.exe" --watch "de Linux"/*.seekrec --at 1 --seconds 5 >watched.json
    expect watched.json '.tick > 60 and .desyncs == 0 and .view == "chase"'
}

# Without a swarm, an empty server sleeps.
keeps_its_tick() {
    quietly wine "$windows/seeker-server.exe" --bind 127.0.0.1 --port 0 --swarm 1 --tick-ms 10 --seconds 5 --stats stats.json
    expect stats.json '.ticks >= 490 and .ticks <= 505'
}

has_left_our_network() { [[ $(readlink "/proc/$1/ns/net") != $(readlink /proc/$$/ns/net) ]]; }

finds_games_on_every_interface() {
    local subnet
    for subnet in 1 2; do
        unshare --net "$linux/seeker-server" --name "Salle $subnet" --seconds 60 2>lan-$subnet.log &
        await has_left_our_network $!
        ip link add lan$subnet type veth peer name far netns $!
        ip address add 10.0.$subnet.1/24 dev lan$subnet
        ip link set lan$subnet up
        nsenter --net --target $! sh -c "ip address add 10.0.$subnet.2/24 dev far && ip link set far up"
        await grep -q listening lan-$subnet.log
    done
    # Wine notes the interfaces when it starts.
    wineserver --kill && wineserver --wait
    wine "$windows/seeker-lab.exe" discover --json >games.json
    expect games.json 'map(.name) == ["Salle 1", "Salle 2"]'
}

opens_the_menu_with_its_saved_settings() {
    x86_64-w64-mingw32-objdump -p "$windows/seeker.exe" | grep 'Subsystem.*Windows GUI' >/dev/null || fail "it opens a console"
    wrestool --list --type=14 "$windows/seeker.exe" | grep PROGRAM >/dev/null || fail "it has no icon"
    wine "$windows/seeker.exe" --seconds 3 --screenshot menu.png >/dev/null
    mv menu.png "$pictures/windows-menu.png"

    local folder
    folder=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Roaming)/seeker
    mkdir -p "$folder"
    printf '[player]\nname = "Ωmega"\n' >"$folder/settings.toml"
    wine "$windows/seeker.exe" --play --autopilot --seconds 12 --screenshot fight.png >match.json
    mv fight.png "$pictures/windows-fight.png"
    expect match.json '.desyncs == 0 and .view == "chase" and any(.scoreboard[]; .name == "Ωmega")'
}

pass_pinned_hashes wine "$root/build-windows/tests/bin/pinned_tests.exe"
for check in reads_and_prints_as_on_linux experiments_without_gnuplot runs_gnuplot_from_the_path keeps_its_tick \
    plays_recordings_both_ways \
    opens_the_menu_with_its_saved_settings plays_on_a_linux_server serves_a_linux_game finds_games_on_every_interface; do
    echo "-- ${check//_/ }"
    $check
done
