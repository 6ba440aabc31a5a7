// Jolt on one thread, with no sleeping, damping, bounce threshold or speed limit, and rotation
// locked where a body has no spin. Its iterations and its slop of 0.02 are its defaults, which are
// meant for bodies of about one unit, as those of the scenes are.
#include "harness/require.h"
#include "harness/world.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cfloat>
#include <vector>

namespace {

// Each layer has a tree of its own, so that the fixed one is never rebuilt.
enum Layer : JPH::ObjectLayer { FIXED, MOVING, LAYERS };

// Room for each body. A step that runs out of pairs or contacts fails, rather than drop some.
constexpr JPH::uint PAIRS_EACH = 16, CONTACTS_EACH = 8, SCRATCH_BYTES_EACH = 16384;
constexpr JPH::uint LEAST_ROOM = 256; // in bodies

constexpr float NO_SPEED_LIMIT = 1e9F; // its square must be finite

} // namespace

struct World {
    explicit World(JPH::uint room) : scratch(room * SCRATCH_BYTES_EACH) {
    }

    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYERS, LAYERS};
    JPH::ObjectLayerPairFilterTable layers_meet{LAYERS};
    JPH::PhysicsSystem space;
    std::vector<const JPH::Body *> bodies;
    float dt = 0;
};

namespace {

JPH::Vec3 narrow(Vec vector) {
    return {float(vector.x), float(vector.y), float(vector.z)};
}

template <typename Vector> Vec widen(Vector vector) {
    return vec(vector.GetX(), vector.GetY(), vector.GetZ());
}

void start_library() {
    require(JPH::VerifyJoltVersionID(), "Jolt was built with other definitions: set JOLT_FLAGS");
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

void open_space(World &world, JPH::uint room) {
    for (Layer layer : {FIXED, MOVING}) {
        world.trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
        world.layers_meet.EnableCollision(layer, MOVING);
    }
    // This copies the two tables, so it cannot be made before they are filled.
    auto *trees_meet =
        new JPH::ObjectVsBroadPhaseLayerFilterTable(world.trees, LAYERS, world.layers_meet, LAYERS);
    world.space.Init(room, 1, room * PAIRS_EACH, room * CONTACTS_EACH, world.trees, *trees_meet,
                     world.layers_meet);
}

JPH::PhysicsSettings settings_for(const Scene &scene) {
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = false;
    settings.mMinVelocityForRestitution = FLT_MIN; // it must be positive
    // A contact that is made ahead of time stops bodies without a bounce, which cools a dense gas.
    if (scene.restitution == 1)
        settings.mSpeculativeContactDistance = 0;
    // These two cost time, and serve only several threads.
    settings.mUseLargeIslandSplitter = false;
    settings.mDeterministicSimulation = false;
    return settings;
}

JPH::Shape *new_shape(const Piece &piece) {
    if (piece.kind == PIECE_BALL)
        return new JPH::SphereShape(float(piece.half.x));
    return new JPH::BoxShape(narrow(piece.half));
}

void set_motion(JPH::BodyCreationSettings &settings, const Piece &piece) {
    using Freedom = JPH::EAllowedDOFs;
    settings.mLinearVelocity = narrow(piece.start.velocity);
    settings.mAngularVelocity = narrow(piece.start.spin);
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mMaxLinearVelocity = settings.mMaxAngularVelocity = NO_SPEED_LIMIT;
    settings.mAllowSleeping = false;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = float(piece.mass);
    settings.mApplyGyroscopicForce = piece.spins && piece.kind != PIECE_BALL;
    if (!piece.spins)
        settings.mAllowedDOFs =
            Freedom::TranslationX | Freedom::TranslationY | Freedom::TranslationZ;
}

const JPH::Body *add_body(World &world, const Scene &scene, const Piece &piece, Layer layer) {
    require(!piece.sensor, "the Jolt driver has no sensors");
    bool moves = layer == MOVING;
    JPH::BodyCreationSettings settings(
        new_shape(piece), JPH::RVec3(narrow(piece.start.position)), JPH::Quat::sIdentity(),
        moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, layer);
    // A pair takes the greater restitution, and the geometric mean of its frictions.
    settings.mRestitution = float(scene.restitution);
    settings.mFriction = float(scene.friction);
    if (moves)
        set_motion(settings, piece);
    JPH::BodyInterface &bodies = world.space.GetBodyInterfaceNoLock();
    const JPH::Body *body = bodies.CreateBody(settings);
    require(body != nullptr, "Jolt has no room for a body");
    bodies.AddBody(body->GetID(),
                   moves ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    return body;
}

} // namespace

World *world_create(const Scene *scene, double /*cell*/) {
    require(scene->rods.count == 0, "rods are not supported");
    require(scene->dimensions == 3, "the Jolt driver is 3D");
    start_library();
    auto room = std::max(JPH::uint(scene->fixed.count + scene->moving.count), LEAST_ROOM);
    auto *world = new World(room);
    world->dt = float(scene->dt);
    open_space(*world, room);
    world->space.SetPhysicsSettings(settings_for(*scene));
    world->space.SetGravity(narrow(scene->gravity));
    for (size_t i = 0; i < scene->fixed.count; i++)
        add_body(*world, *scene, scene->fixed.items[i], FIXED);
    for (size_t i = 0; i < scene->moving.count; i++)
        world->bodies.push_back(add_body(*world, *scene, scene->moving.items[i], MOVING));
    world->space.OptimizeBroadPhase();
    return world;
}

void world_step(World *world) {
    require(world->space.Update(world->dt, 1, &world->scratch, &world->jobs) ==
                JPH::EPhysicsUpdateError::None,
            "Jolt has no room for a pair or a contact");
}

State world_state(const World *world, size_t index) {
    const JPH::Body *body = world->bodies[index];
    JPH::Quat turn = body->GetRotation();
    return {widen(body->GetCenterOfMassPosition()), widen(body->GetLinearVelocity()),
            quat_unit({turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()}),
            widen(body->GetAngularVelocity())};
}
