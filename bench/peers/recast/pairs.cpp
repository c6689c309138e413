// Pairs of places that a navmesh connects, by its own links.
#include "navmesh.hpp"

#include <DetourCommon.h>

#include <unordered_set>

namespace {

using Part = std::vector<dtPolyRef>;

Part flood(const dtNavMesh& mesh, dtPolyRef first, std::unordered_set<dtPolyRef>& seen) {
    Part part = {first};
    for (size_t next = 0; next < part.size(); next++) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(part[next], &tile, &polygon);
        for (unsigned link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
            if (seen.insert(tile->links[link].ref).second) {
                part.push_back(tile->links[link].ref);
            }
        }
    }
    return part;
}

std::vector<Part> find_parts(const dtNavMesh& mesh) {
    std::vector<Part> parts;
    std::unordered_set<dtPolyRef> seen;
    for (int i = 0; i < mesh.getMaxTiles(); i++) {
        const dtMeshTile* tile = mesh.getTile(i);
        for (int j = 0; tile->header != nullptr && j < tile->header->polyCount; j++) {
            const dtPolyRef polygon = mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(j);
            if (seen.insert(polygon).second) {
                parts.push_back(flood(mesh, polygon, seen));
            }
        }
    }
    return parts;
}

wend_vec3 middle_of(const NavmeshQuery& query, dtPolyRef reference) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    query.detour.getAttachedNavMesh()->getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    wend_vec3 middle;
    dtCalcPolyCenter(&middle.x, polygon->verts, polygon->vertCount, tile->verts);
    query.detour.getPolyHeight(reference, &middle.x, &middle.y);
    return middle;
}

size_t random_index(uint64_t& seed, size_t count) {
    return static_cast<size_t>(random_between(&seed, 0, static_cast<double>(count)));
}

} // namespace

void draw_connected_pairs(const NavmeshQuery* query, uint64_t seed, Ends* pairs, uint32_t count) {
    const std::vector<Part> parts = find_parts(*query->detour.getAttachedNavMesh());
    std::vector<const Part*> part_of_polygon;
    for (const Part& part : parts) {
        part_of_polygon.insert(part_of_polygon.end(), part.size(), &part);
    }
    for (Ends* pair = pairs; pair < pairs + count; pair++) {
        const Part& part = *part_of_polygon[random_index(seed, part_of_polygon.size())];
        pair->from = middle_of(*query, part[random_index(seed, part.size())]);
        pair->to = middle_of(*query, part[random_index(seed, part.size())]);
    }
}
