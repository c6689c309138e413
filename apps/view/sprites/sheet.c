// The characters: one doll, posed by the frame and dressed by the table.
#include "view/sprites/sheet.h"

#include "view/sprites/clay.h"
#include "view/support/list.h"

// Where the joints are in one frame. Index 0 is the figure's right, and 1 its left.
typedef struct Pose {
    vec3s head, chest, hips;
    vec3s feet[2], knees[2], hands[2];
} Pose;

typedef struct Costume {
    uint32_t skin, hair, coat, sleeves, legs, belt;
    bool long_skirt, small;
    void (*dress)(Clay* clay, const Pose* pose);
} Costume;

enum {
    FAIR = 0xF6CDA6,
    TAN = 0xDDA673,
    BROWN = 0xA9704A,
    LEATHER = 0x5E3E28,
    WOOD = 0x8F6538,
    STEEL = 0xC3CCD6,
    STRAW = 0xEBCB6B,
    LINEN = 0xF4EEDF,
    SCARLET = 0xD63A35,
};

static const float HEAD_RADIUS = 0.165F;

static vec3s beside(vec3s joint, float x, float y, float z) {
    return glms_vec3_add(joint, xyz(x, y, z));
}

static void add_beard(Clay* clay, const Pose* pose, uint32_t color) {
    clay_egg(clay, beside(pose->head, 0, -0.105F, 0.075F), 0.1F, 0.075F, color);
}

static void dress_player(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0, 0.1F, -0.01F), 0.185F, 0.05F, 0x0F9C93);
    clay_rod(clay, beside(pose->head, 0, 0.11F, -0.02F), beside(pose->head, 0, 0.2F, -0.17F), 0.12F, 0.03F, 0x14B8AC);
    clay_rod(clay, beside(pose->head, 0.12F, 0.14F, 0), beside(pose->head, 0.19F, 0.3F, -0.1F), 0.016F, 0.03F, LINEN);
    clay_egg(clay, beside(pose->chest, 0, 0.075F, 0), 0.135F, 0.04F, 0xFF8A2B);
    clay_egg(clay, beside(pose->chest, 0, -0.04F, -0.14F), 0.095F, 0.115F, WOOD);
}

static void dress_guard(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0, 0.085F, -0.01F), 0.17F, 0.125F, STEEL);
    clay_egg(clay, beside(pose->head, 0, 0.07F, -0.01F), 0.215F, 0.025F, 0x9AA5B3);
    clay_rod(clay, beside(pose->head, 0, 0.23F, 0.02F), beside(pose->head, 0, 0.2F, -0.14F), 0.04F, 0.05F, SCARLET);
    const vec3s grip = beside(pose->hands[0], -0.03F, 0, 0.02F);
    clay_rod(clay, beside(grip, 0, -0.25F, 0), beside(grip, -0.03F, 0.6F, 0), 0.016F, 0.016F, WOOD);
    clay_egg(clay, beside(grip, -0.03F, 0.66F, 0), 0.032F, 0.085F, STEEL);
}

static void dress_merchant(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0.02F, 0.13F, -0.02F), 0.2F, 0.075F, 0x6A3596);
    clay_ball(clay, beside(pose->head, -0.06F, 0.14F, 0.165F), 0.03F, STRAW);
    add_beard(clay, pose, 0x3A2A24);
    clay_egg(clay, beside(pose->chest, 0, 0, -0.2F), 0.145F, 0.17F, 0xC9A36A);
    clay_rod(clay, beside(pose->chest, -0.13F, 0.19F, -0.23F), beside(pose->chest, 0.13F, 0.19F, -0.23F), 0.05F, 0.05F,
             0x3F8FA8);
}

static void dress_monk(Clay* clay, const Pose* pose) {
    clay_ball(clay, beside(pose->head, 0, 0.025F, -0.05F), 0.19F, 0xA9744A);
    clay_rod(clay, beside(pose->head, 0, 0.05F, -0.14F), beside(pose->head, 0, 0, -0.26F), 0.1F, 0.03F, 0xA9744A);
    const vec3s grip = beside(pose->hands[0], -0.03F, 0, 0.02F);
    clay_rod(clay, beside(grip, 0, -0.27F, 0), beside(grip, -0.02F, 0.4F, 0.02F), 0.014F, 0.022F, LEATHER);
}

static void dress_child(Clay* clay, const Pose* pose) {
    clay_ball(clay, beside(pose->head, -0.18F, 0.03F, -0.04F), 0.065F, 0xD9692B);
    clay_ball(clay, beside(pose->head, 0.18F, 0.03F, -0.04F), 0.065F, 0xD9692B);
}

// With a barrow.
static void dress_carter(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0, 0.11F, 0.01F), 0.185F, 0.07F, LEATHER);
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1 : 1;
        clay_rod(clay, pose->hands[i], xyz(0.1F * side, 0.17F, 0.33F), 0.016F, 0.016F, WOOD);
        for (int spoke = 0; spoke < 16; spoke++) {
            const float angle = 2 * GLM_PIf * (float)spoke / 16;
            clay_ball(clay, xyz(0.15F * side, 0.1F + 0.08F * sinf(angle), 0.3F + 0.08F * cosf(angle)), 0.022F, LEATHER);
        }
    }
    clay_egg(clay, xyz(0, 0.2F, 0.28F), 0.135F, 0.06F, WOOD);
    clay_egg(clay, xyz(0, 0.29F, 0.29F), 0.11F, 0.09F, STRAW);
}

static void dress_farmer(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0, 0.105F, -0.03F), 0.255F, 0.025F, STRAW);
    clay_egg(clay, beside(pose->head, 0, 0.125F, -0.03F), 0.142F, 0.035F, SCARLET);
    clay_egg(clay, beside(pose->head, 0, 0.15F, -0.03F), 0.125F, 0.085F, STRAW);
}

static void dress_maid(Clay* clay, const Pose* pose) {
    clay_rod(clay, beside(pose->head, 0, 0.02F, -0.17F), beside(pose->head, 0, -0.24F, -0.17F), 0.065F, 0.035F, STRAW);
    clay_egg(clay, beside(pose->hips, 0, -0.08F, 0.085F), 0.11F, 0.13F, LINEN);
    clay_egg(clay, beside(pose->hands[1], 0.04F, -0.07F, 0.02F), 0.085F, 0.06F, WOOD);
    clay_ball(clay, beside(pose->hands[1], 0.06F, -0.02F, 0.05F), 0.035F, SCARLET);
}

static void dress_woodsman(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0, 0.115F, -0.025F), 0.18F, 0.115F, 0x2F6B3A);
    add_beard(clay, pose, 0xB5552A);
    for (int i = 0; i < 2; i++) {
        const float rise = 0.09F * (float)i - 0.04F;
        clay_rod(clay, beside(pose->chest, -0.19F, rise - 0.03F, -0.16F), beside(pose->chest, 0.19F, rise, -0.16F),
                 0.045F, 0.045F, WOOD);
    }
}

static void dress_grandmother(Clay* clay, const Pose* pose) {
    clay_ball(clay, beside(pose->head, 0, 0.18F, -0.09F), 0.075F, 0xDCDCE4);
    clay_egg(clay, beside(pose->chest, 0, 0.03F, -0.01F), 0.165F, 0.085F, 0xF0D9B0);
}

static void dress_baker(Clay* clay, const Pose* pose) {
    clay_egg(clay, beside(pose->head, 0, 0.13F, -0.02F), 0.135F, 0.08F, LINEN);
    clay_egg(clay, beside(pose->head, 0, 0.22F, -0.03F), 0.17F, 0.075F, 0xFFFFFF);
    clay_egg(clay, beside(pose->hips, 0, 0.03F, 0.06F), 0.11F, 0.16F, LINEN);
    clay_rod(clay, beside(pose->hands[1], 0.02F, -0.03F, -0.07F), beside(pose->hands[1], 0.02F, 0.1F, 0.13F), 0.035F,
             0.035F, 0xD89A4A);
}

static const Costume costumes[CHARACTER_COUNT] = {
    [CHARACTER_PLAYER] = {FAIR, 0x6B3F22, 0x14B8AC, LINEN, 0x3B4660, LEATHER, .dress = dress_player},
    [CHARACTER_GUARD] = {TAN, 0x4A3426, SCARLET, STEEL, 0x4A4F5E, STRAW, .dress = dress_guard},
    [CHARACTER_MERCHANT] = {TAN, 0x3A2A24, 0x8B4BBE, 0xF0C048, 0x4A3A58, STRAW, .dress = dress_merchant},
    [CHARACTER_MONK] = {FAIR, 0x8A5A38, 0x96623C, 0x96623C, LEATHER, LINEN, .long_skirt = true, .dress = dress_monk},
    [CHARACTER_CHILD] = {FAIR, 0xD9692B, 0xFFD23F, 0xFFD23F, FAIR, 0xFFD23F, .small = true, .dress = dress_child},
    [CHARACTER_CARTER] = {TAN, 0x4A3426, 0x8A9A3B, LINEN, 0x55463C, LEATHER, .dress = dress_carter},
    [CHARACTER_FARMER] = {BROWN, 0x2B211C, 0x4A7FC9, LINEN, 0x3A64A3, LEATHER, .dress = dress_farmer},
    [CHARACTER_MAID] = {FAIR, STRAW, 0xE8688F, LINEN, LEATHER, LINEN, .long_skirt = true, .dress = dress_maid},
    [CHARACTER_WOODSMAN] = {FAIR, 0xB5552A, 0x3F8F4C, 0xC9B48A, 0x6B4A2F, LEATHER, .dress = dress_woodsman},
    [CHARACTER_GRANDMOTHER] = {TAN, 0xDCDCE4, 0x5566B8, 0x5566B8, LEATHER, 0x38447F, .long_skirt = true,
                               .dress = dress_grandmother},
    [CHARACTER_BAKER] = {BROWN, 0x2B211C, 0xF08A34, 0xF08A34, 0x55463C, LINEN, .dress = dress_baker},
};

// The hips are over the seat's position, at the height of a bench.
static Pose seated_pose(float size) {
    Pose pose = {.hips = xyz(0, 0.3F, 0),
                 .chest = xyz(0, 0.3F + 0.17F * size, 0.02F),
                 .head = xyz(0, 0.54F + 0.17F * size, 0.04F)};
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1 : 1;
        pose.knees[i] = xyz(0.07F * side, 0.28F, 0.19F * size);
        pose.feet[i] = xyz(0.07F * side, 0.28F - 0.2F * size, 0.2F * size);
        pose.hands[i] = xyz(0.12F * side, 0.36F, 0.17F * size);
    }
    return pose;
}

static Pose pose_of(int index, const Costume* costume) {
    if (index == SEATED_POSE) {
        return seated_pose(costume->small ? 0.66F : 1);
    }
    const bool walks = index < WALK_POSES;
    const float phase = 2 * GLM_PIf * (float)index / WALK_POSES;
    const float swing = walks ? sinf(phase) : 0;
    const float lift = walks ? cosf(phase) : 0;
    // A walker is tallest as the feet pass each other, and one who stands breathes.
    const float bob = walks ? 0.028F * fabsf(lift) - 0.012F : -0.014F * (float)(index - WALK_POSES);
    const float size = costume->small ? 0.66F : 1;
    Pose pose = {
        .hips = xyz(0, 0.33F * size + bob, 0),
        .chest = xyz(0, 0.52F * size + bob, walks ? 0.012F : 0),
        .head = xyz(0.008F * swing, 0.52F * size + 0.25F + bob, walks ? 0.025F : 0.005F),
    };
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1 : 1;
        pose.feet[i] = xyz(0.062F * side, 0.04F + 0.07F * fmaxf(side * lift, 0), 0.16F * size * side * swing);
        pose.knees[i] = glms_vec3_center(pose.feet[i], beside(pose.hips, 0.058F * side, -0.04F, 0));
        pose.hands[i] = xyz(0.185F * side, 0.34F * size + bob + 0.03F * fabsf(swing), 0.02F - 0.12F * side * swing);
    }
    return pose;
}

static void add_body(Clay* clay, const Pose* pose, const Costume* costume) {
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1 : 1;
        clay_rod(clay, beside(pose->hips, 0.058F * side, -0.04F, 0), pose->knees[i], 0.054F, 0.047F, costume->legs);
        clay_rod(clay, pose->knees[i], pose->feet[i], 0.047F, 0.04F, costume->legs);
        clay_rod(clay, pose->feet[i], beside(pose->feet[i], 0, 0, 0.05F), 0.048F, 0.044F, LEATHER);
        clay_rod(clay, beside(pose->chest, 0.12F * side, 0.02F, 0), beside(pose->hands[i], 0, 0.04F, 0), 0.052F, 0.04F,
                 costume->sleeves);
        clay_ball(clay, pose->hands[i], 0.043F, costume->skin);
    }
    clay_rod(clay, pose->chest, beside(pose->hips, 0, 0.03F, 0), 0.115F, 0.128F, costume->coat);
    clay_egg(clay, beside(pose->hips, 0, 0.03F, 0), 0.141F, 0.035F, costume->belt);
    for (int i = 0; costume->long_skirt && i < 6; i++) {
        const float share = (float)i / 5;
        const vec3s hem = glms_vec3_center(pose->knees[0], pose->knees[1]);
        clay_egg(clay, glms_vec3_lerp(beside(pose->hips, 0, -0.04F, 0), beside(hem, 0, -0.02F, 0), share),
                 glm_lerp(0.135F, 0.18F, share), 0.075F, costume->coat);
    }
}

static void add_head(Clay* clay, const Pose* pose, const Costume* costume) {
    clay_ball(clay, pose->head, HEAD_RADIUS, costume->skin);
    clay_ball(clay, beside(pose->head, 0, 0.028F, -0.032F), HEAD_RADIUS, costume->hair);
    clay_ball(clay, beside(pose->head, 0, -0.035F, 0.158F), 0.022F, costume->skin);
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? -1 : 1;
        clay_egg(clay, beside(pose->head, 0.063F * side, 0, 0.143F), 0.021F, 0.033F, 0x2A1E24);
        clay_ball(clay, beside(pose->head, 0.088F * side, -0.048F, 0.102F), 0.034F, 0xEE8F7E);
    }
}

void sheet_paint(Character character, wend_color* pixels) {
    const Costume* costume = &costumes[character];
    Clay* clay = allocate_zeroed(1, sizeof *clay);
    for (int row = 0; row < POSE_COUNT; row++) {
        const Pose pose = pose_of(row, costume);
        for (int column = 0; column < DIRECTION_COUNT; column++) {
            clay_begin(clay, 2 * GLM_PIf * (float)column / DIRECTION_COUNT);
            add_head(clay, &pose, costume);
            costume->dress(clay, &pose);
            add_body(clay, &pose, costume);
            clay_finish(clay, pixels + row * CELL_HEIGHT * SHEET_WIDTH + column * CELL_WIDTH);
        }
    }
    free(clay);
}

wend_color sheet_main_color(Character character) {
    return color_from(costumes[character].coat, 255);
}
