// The end of an experiment's report.html, which never changes.
#pragma once

#include <string_view>

namespace seeker {

inline constexpr std::string_view reportGlossary = R"(<h2 id="terms">Method and terms</h2>
<dl>
<dt>Points and intervals</dt><dd>A point is the mean over the seeds, with Student's t interval. A median or percentile
is that of all the seeds' samples together, with Woodruff's interval, which takes each run as one cluster. Series stand
a little to each side of their x value. On a logarithmic axis, zeros stand below the dashed line.</dd>
<dt>Files</dt><dd>summary.csv has every figure with its interval, results.csv every run, clients.csv every client, and
events.csv every shot. manifest.json says how to run it again.</dd>
<dt>Whose figures</dt><dd>A group's are over all of its clients. Otherwise bandwidth, delays and the figures of
projectiles are the first client's, and the rest are over all clients.</dd>
<dt>Pilots</dt><dd>Each is a bot that decides from what its own client draws, with its reaction time on top. People may
cope with lag better or worse.</dd>
<dt>Kills, hits and dodges</dt><dd>A share of the kills is of those by all clients. A shot hits if it hurts an enemy.
A homing missile is dodged if it ends without hurting its target, which still lives.</dd>
<dt>Ship error</dt><dd>The distance from another ship, as drawn, to where the server has it at that moment.</dd>
<dt>Time frozen</dt><dd>Time in which a client had no tick to show, and so extrapolated or stood still.</dd>
<dt>Jain's index</dt><dd>Of the bytes delivered to each client: 1 if all get the same, and 1/n if one of n gets
everything.</dd>
<dt>Schemes</dt><dd><b>full</b> sends every field of every projectile on every tick. <b>torque</b> sends a projectile's position
and velocity whenever it steers. <b>delta</b> sends how its position, rounded to 1/64 m, differs from a
prediction, unless it has coasted to within that. <b>reckoning</b> sends position and velocity once the client's
guess is further off than a threshold. <b>replay</b> sends launches and ship tracks, and the client flies the projectile itself.</dd>
<dt>Bandwidth and bytes</dt><dd>What the server offers to one client's link, lost or not, with ENet, UDP and
IP headers. A rate of 0 is no cap.</dd>
<dt>Projectile error</dt><dd>The distance from a shown projectile to the server's, at the same tick. An <b>exact</b> one
has none. A <b>missing</b> one is alive but not shown, and adds no error, so read the two together.</dd>
<dt>Display delay</dt><dd>The median time from the server's running a tick to the client's showing it.</dd>
<dt>Input delay</dt><dd>The median time from the client's sampling an input to the server's applying it.</dd>
<dt>Desyncs</dt><dd>Checksums of replayed projectiles that differed from the server's.</dd>
</dl>
)";

}  // namespace seeker
