#include "shared/protocol/update.hpp"

namespace seeker {
namespace {

template <class Stream, class SyncValue>
void codeSync(Stream& stream, SyncValue& sync, std::size_t schemeCount) {
    bool isSyncKind = true;
    stream.flag(isSyncKind);
    stream.require(isSyncKind);
    stream.bits(sync.epoch, 16);
    stream.bits(sync.setupSerial, 16);
    stream.bits(sync.scheme, static_cast<int>(std::bit_width(schemeCount - 1)));
    stream.require(static_cast<std::size_t>(sync.scheme) < schemeCount);
    codeOptionalSlot(stream, sync.ownSlot);
    stream.bits(sync.tick, fullCounterBits);
    stream.golomb(sync.ticksPerUpdate);
    stream.require(sync.ticksPerUpdate >= 1 && sync.ticksPerUpdate <= maxTicksPerUpdate);
}

template <class Stream, class Header>
void codeHeader(Stream& stream, Header& header) {
    bool isSyncKind = false;
    stream.flag(isSyncKind);
    stream.require(!isSyncKind);
    stream.bits(header.epoch, epochBits);
    stream.bits(header.tick, tickBits);
}

template <class Stream, class Status>
void codeStatus(Stream& stream, Status& status) {
    codeOptionalSlot(stream, status.lock);
    if (status.lock != noSlot) stream.bits(status.lockProgress, 4);
    stream.golomb(status.reloadTicks);
    stream.golomb(status.respawnTicks);
    stream.golomb(status.flares, 1);
    stream.flag(status.hasSalvo);
}

template <class Stream, class Report>
void codeReport(Stream& stream, Report& report, IdCoder& ids) {
    if (codePresence(stream, report.echo)) {
        stream.bits(report.echo->serial, 8);
        stream.golomb(report.echo->heldMs, 4);
    }
    if (codePresence(stream, report.status)) codeStatus(stream, *report.status);
    codeLength(stream, report.checks, maxChecks);
    for (auto& check : report.checks) {
        ProjectileId id = check.id;
        ids.code(stream, id);
        if constexpr (Stream::isReading) check.id = id;
        stream.bits(check.hash, 16);
    }
}

template <class Stream>
void codeTrackAddress(Stream& stream, TrackAddress& address, Tick updateTick) {
    codePastTick(stream, address.tick, updateTick);
    bool isUsual = address.piece == 0 && address.isLast && !address.isAbsolute;
    stream.flag(isUsual);
    if (isUsual) return;
    static_assert(maxPiecesPerTick == 1 << 8);
    stream.bits(address.piece, 8);
    stream.flag(address.isLast);
    stream.flag(address.isAbsolute);
}

template <class Stream>
void codeRunAddress(Stream& stream, Tick& tick, ProjectileId& firstId, Tick updateTick, IdCoder& ids) {
    codePastTick(stream, tick, updateTick);
    ids.code(stream, firstId);
}

void readTracks(BitReader& reader, Update& update) {
    TrackAddress address;
    codeTrackAddress(reader, address, update.header.tick);
    std::vector<TrackChange>& changes = update.trackChanges;
    const std::size_t first = changes.size();
    readTrackPiece(reader, changes);
    update.tracks.push_back({address, std::span{changes}.subspan(first)});
}

/// The changes may have moved as they grew.
void pointPiecesAtChanges(Update& update) {
    std::span<const TrackChange> rest = update.trackChanges;
    for (TrackPiece& piece : update.tracks) {
        piece.changes = rest.first(piece.changes.size());
        rest = rest.subspan(piece.changes.size());
    }
}

void readLaunches(BitReader& reader, Update& update) {
    Tick tick = 0;
    ProjectileId firstId = 0;
    codeRunAddress(reader, tick, firstId, update.header.tick, update.ids);
    readLaunchRun(reader, tick, firstId, update.launches);
}

bool readSection(BitReader& reader, ListReader readList, Update& update) {
    Section section{};
    reader.bits(section, sectionBits);
    if (section == Section::Track) {
        readTracks(reader, update);
        update.bookBitsAs(ByteKind::Tracks, reader);
    } else if (section == Section::LaunchRun) {
        readLaunches(reader, update);
        update.bookBitsAs(ByteKind::Launches, reader);
    } else if (section == Section::Projectiles) {
        readList(reader, update);
        update.bookBitsAs(ByteKind::Headers, reader);
    }
    return section != Section::End;
}

}  // namespace

bool isSync(std::span<const std::uint8_t> datagram) {
    return !datagram.empty() && (datagram[0] & 1) != 0;
}

void writeSync(BitWriter& writer, const Sync& sync, std::size_t schemeCount) {
    codeSync(writer, sync, schemeCount);
}

std::optional<Sync> readSync(std::span<const std::uint8_t> datagram, std::size_t schemeCount) {
    BitReader reader{datagram};
    Sync sync;
    codeSync(reader, sync, schemeCount);
    return reader.isComplete() ? std::optional{sync} : std::nullopt;
}

void writeUpdateHeader(BitWriter& writer, const UpdateHeader& header, const TickReport* report,
                       IdCoder& ids) {
    codeHeader(writer, header);
    writer.flag(report != nullptr);
    if (report != nullptr) codeReport(writer, *report, ids);
}

void writeTrackAddress(BitWriter& writer, TrackAddress address, Tick updateTick) {
    codeTrackAddress(writer, address, updateTick);
}

void writeRunAddress(BitWriter& writer, Tick tick, ProjectileId firstId, Tick updateTick, IdCoder& ids) {
    codeRunAddress(writer, tick, firstId, updateTick, ids);
}

bool readUpdate(std::span<const std::uint8_t> datagram, Tick recentTick, ListReader readList,
                Update& update) {
    update.tracks.clear();
    update.trackChanges.clear();
    update.ids = {};
    update.launches.clear();
    update.projectiles.clear();
    update.breakdown = {};
    update.endsInCodedGuide = false;

    BitReader reader{datagram};
    UpdateHeader& header = update.header;
    codeHeader(reader, header);
    header.tick = unwrap(static_cast<std::uint64_t>(header.tick), tickBits, recentTick);
    reader.flag(update.hasReport);
    if (update.hasReport) codeReport(reader, update.report, update.ids);
    update.bookBitsAs(ByteKind::Headers, reader);

    while (readSection(reader, readList, update)) {
    }
    pointPiecesAtChanges(update);
    const ByteKind rest = update.endsInCodedGuide ? ByteKind::Guides : ByteKind::Headers;
    update.breakdown.addBits(rest, datagram.size() * 8 - update.breakdown.totalBits());
    return reader.isComplete();
}

}  // namespace seeker
