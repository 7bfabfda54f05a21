//! Who stands where on the demo levels.

use super::state::{BoxSpec, Kind};
use crate::scene::Camera;
use fogline::glam::Vec3;
use fogline::level::ZoneKind;

/// One unit of a scenario.
pub struct Role {
    pub kind: Kind,
    /// The squares that it visits in turn. With one, it keeps watch there.
    pub beat: &'static [[u8; 2]],
    /// The floor of each, counted from the lowest there. The rest are on the ground.
    pub floors: &'static [usize],
    pub heading: f32,
    pub range: Option<f32>,
    pub angle: Option<f32>,
    /// It keeps its heading while it keeps watch.
    pub stares: bool,
    /// Fog does not hide it.
    pub conspicuous: bool,
    pub cloaked: bool,
    /// In metres, as are the next three.
    pub detect: f32,
    pub radar: f32,
    pub jammer: f32,
    pub darkvision: f32,
}

const fn walk(beat: &'static [[u8; 2]]) -> Role {
    Role {
        kind: Kind::Soldier,
        beat,
        floors: &[],
        heading: 0.0,
        range: None,
        angle: None,
        stares: false,
        conspicuous: false,
        cloaked: false,
        detect: 0.0,
        radar: 0.0,
        jammer: 0.0,
        darkvision: 0.0,
    }
}

const fn watch(beat: &'static [[u8; 2]], heading: f32) -> Role {
    Role { heading, ..walk(beat) }
}

const fn climb(beat: &'static [[u8; 2]], floors: &'static [usize]) -> Role {
    Role { floors, ..walk(beat) }
}

const fn piloted(kind: Kind, beat: &'static [[u8; 2]]) -> Role {
    Role { kind, ..walk(beat) }
}

/// A demo level's cast.
pub struct Scenario {
    /// The level's own name for what it starts with, or a preset's.
    pub name: &'static str,
    pub level: &'static str,
    /// x, z, distance, yaw and pitch.
    view: [f32; 5],
    /// World Y of the floor that it looks at.
    floor: Option<f32>,
    pub dusk: bool,
    pub friends: &'static [Role],
    pub foes: &'static [Role],
    /// x, z, width, depth, height and heading.
    crates: &'static [[f32; 6]],
    /// Clouds that never clear.
    pub smoke: &'static [[f32; 2]],
    /// Doors that start the other way from the level's.
    pub doors: &'static [usize],
    /// Brush and forest beside the level's own, with their outlines.
    pub zones: &'static [(ZoneKind, &'static [[f32; 2]])],
    /// Lamps beside the level's own: x, z and range.
    pub lamps: &'static [[f32; 3]],
    /// The id of a unit that starts selected.
    pub selected: Option<u64>,
    /// Where team 0 wins, which makes it a game.
    pub goal: Option<[f32; 2]>,
}

const HILLS: Scenario = Scenario {
    name: "hills",
    level: "hills",
    view: [142.0, 136.0, 140.0, -80.0, 45.0],
    floor: None,
    dusk: false,
    friends: &[
        walk(&[[130, 147], [128, 128], [130, 147], [150, 148]]),
        walk(&[[171, 102], [170, 114], [166, 97], [178, 97]]),
        piloted(Kind::Vehicle, &[[208, 147], [221, 128], [190, 152]]),
        walk(&[[74, 156], [90, 150], [58, 160]]),
    ],
    foes: &[
        walk(&[[160, 149], [186, 153], [146, 147]]),
        walk(&[[163, 152], [189, 156], [149, 149]]),
        piloted(Kind::Vehicle, &[[124, 116], [117, 88]]),
        walk(&[[119, 118], [108, 140], [113, 92]]),
        walk(&[[166, 134], [148, 126], [186, 134]]),
        watch(&[[178, 91]], 120.0),
        walk(&[[137, 176], [131, 160], [142, 200]]),
        walk(&[[110, 164], [100, 158], [122, 176]]),
        walk(&[[78, 110], [80, 146]]),
        walk(&[[146, 214], [138, 192]]),
    ],
    crates: &[],
    smoke: &[],
    doors: &[],
    zones: &[],
    lamps: &[],
    selected: None,
    goal: None,
};

const TOWN: Scenario = Scenario {
    name: "town",
    level: "town",
    view: [80.0, 80.0, 112.0, -76.0, 56.0],
    friends: &[
        walk(&[[76, 84], [86, 74], [74, 74]]),
        walk(&[[94, 66], [94, 94], [118, 66]]),
        walk(&[[65, 94], [42, 94], [65, 112]]),
        walk(&[[65, 65], [65, 42], [42, 65]]),
    ],
    foes: &[
        walk(&[[94, 48], [94, 22], [94, 62]]),
        walk(&[[112, 65], [138, 65], [100, 65]]),
        walk(&[[86, 94], [112, 94]]),
        walk(&[[41, 76], [41, 48], [41, 108]]),
        walk(&[[65, 124], [65, 100]]),
        watch(&[[106, 82]], 180.0),
        watch(&[[54, 54]], 90.0),
        walk(&[[118, 118], [70, 118]]),
    ],
    ..HILLS
};

const DUNGEON: Scenario = Scenario {
    name: "dungeon",
    level: "dungeon",
    view: [56.0, 33.0, 88.0, -90.0, 60.0],
    friends: &[
        walk(&[[46, 32], [64, 29], [58, 40]]),
        walk(&[[30, 32], [12, 32], [44, 31]]),
        walk(&[[86, 41], [96, 44], [76, 31]]),
    ],
    foes: &[
        walk(&[[68, 23], [40, 23]]),
        walk(&[[100, 50], [86, 54], [102, 38]]),
        walk(&[[52, 8], [78, 9], [34, 9]]),
        walk(&[[24, 49], [62, 54]]),
        watch(&[[99, 15]], 90.0),
        watch(&[[36, 56]], -90.0),
        watch(&[[82, 23]], 90.0),
        walk(&[[6, 28], [14, 36]]),
    ],
    ..HILLS
};

const VILLAGE: Scenario = Scenario {
    name: "village",
    level: "village",
    view: [96.0, 100.0, 112.0, -78.0, 44.0],
    friends: &[
        walk(&[[96, 104], [94, 84], [96, 104], [116, 102]]),
        walk(&[[72, 106], [52, 114], [84, 101]]),
        walk(&[[130, 98], [150, 88], [118, 102]]),
        walk(&[[92, 70], [86, 52], [94, 80]]),
    ],
    foes: &[
        walk(&[[160, 80], [140, 94], [178, 74]]),
        walk(&[[100, 128], [106, 150], [98, 114]]),
        walk(&[[103, 136], [108, 158], [99, 120]]),
        walk(&[[34, 118], [58, 111], [16, 114]]),
        walk(&[[88, 36], [88, 58], [96, 18]]),
        walk(&[[126, 70], [140, 56], [112, 76]]),
        walk(&[[62, 82], [48, 68], [72, 88]]),
        walk(&[[128, 124], [146, 136], [116, 120]]),
    ],
    ..HILLS
};

/// The house has its floors at 2, 5.4 and 8.8 m, and the bridge its deck at the second of those.
const STOREYS: Scenario = Scenario {
    name: "storeys",
    level: "storeys",
    view: [45.5, 34.0, 76.0, -86.0, 36.0],
    floor: Some(8.8),
    friends: &[
        climb(&[[35, 46], [41, 39], [35, 38]], &[1, 2, 2]),
        walk(&[[48, 42], [53, 14], [52, 50]]),
        climb(&[[45, 39], [34, 40], [40, 42]], &[1, 0, 2]),
        walk(&[[34, 51], [35, 42], [22, 44]]),
    ],
    foes: &[
        walk(&[[64, 24], [44, 23], [74, 23]]),
        walk(&[[53, 18], [53, 36], [55, 4]]),
        Role { floors: &[2], ..watch(&[[29, 41]], 0.0) },
        Role { floors: &[1], ..watch(&[[29, 41]], -90.0) },
        walk(&[[64, 42], [71, 32], [54, 41]]),
        walk(&[[46, 58], [51, 50], [30, 58]]),
    ],
    ..HILLS
};

pub const UPSTAIRS: Scenario = Scenario {
    name: "upstairs",
    view: [46.0, 34.0, 60.0, -94.0, 42.0],
    floor: Some(5.4),
    friends: &[
        Role { floors: &[1], ..watch(&[[45, 38]], -50.0) },
        climb(&[[36, 40], [38, 41], [38, 41]], &[1, 0, 2]),
    ],
    foes: &[
        walk(&[[53, 33], [53, 12], [52, 48]]),
        climb(&[[56, 24], [66, 24], [40, 24]], &[1]),
        Role { floors: &[1], ..watch(&[[29, 41]], -90.0) },
        watch(&[[45, 37]], 0.0),
    ],
    ..STOREYS
};

const CRYPT: Scenario = Scenario {
    name: "crypt",
    level: "crypt",
    view: [20.0, 14.0, 48.0, -90.0, 90.0],
    friends: &[
        walk(&[[15, 10], [22, 10], [22, 13], [14, 11]]),
        walk(&[[13, 11], [19, 11], [16, 14], [16, 8]]),
        walk(&[[8, 13], [9, 23], [8, 14], [9, 4]]),
    ],
    foes: &[
        watch(&[[26, 11]], 180.0),
        walk(&[[35, 8], [37, 11], [34, 14], [30, 10]]),
        walk(&[[27, 21], [33, 20], [26, 20]]),
        watch(&[[19, 3]], 90.0),
        watch(&[[13, 21]], -60.0),
        watch(&[[5, 3]], 45.0),
    ],
    ..HILLS
};

pub const TABLETOP: Scenario = Scenario { name: "tabletop", ..CRYPT };

pub const RTS: Scenario = Scenario {
    name: "rts",
    view: [134.0, 150.0, 150.0, -90.0, 55.0],
    friends: &[
        Role { range: Some(34.0), ..piloted(Kind::Tower, &[[126, 149]]) },
        piloted(Kind::Flyer, &[[166, 112], [196, 140], [170, 190], [100, 186], [90, 110]]),
        piloted(Kind::Vehicle, &[[150, 147], [204, 148], [140, 147]]),
        piloted(Kind::Vehicle, &[[142, 147], [196, 150], [134, 146]]),
        walk(&[[100, 149], [60, 160], [118, 147]]),
        walk(&[[102, 152], [62, 163], [120, 150]]),
        walk(&[[104, 148], [64, 158], [122, 145]]),
        walk(&[[135, 182], [146, 214], [131, 160]]),
        walk(&[[132, 180], [143, 212], [128, 160]]),
    ],
    ..HILLS
};

/// The cliff of the mesa, 17 m high, runs along z = 125.
pub const STRATEGY: Scenario = Scenario {
    name: "strategy",
    view: [170.0, 136.0, 112.0, -90.0, 50.0],
    friends: &[
        Role { detect: 13.0, radar: 44.0, ..piloted(Kind::Tower, &[[170, 144]]) },
        Role { range: Some(24.0), ..piloted(Kind::Flyer, &[[140, 170], [150, 112], [196, 112], [206, 160]]) },
        piloted(Kind::Vehicle, &[[150, 147], [130, 146]]),
        watch(&[[194, 143]], -90.0),
    ],
    foes: &[
        Role { cloaked: true, ..walk(&[[164, 150], [192, 152], [150, 149]]) },
        walk(&[[160, 117], [184, 114]]),
        piloted(Kind::Vehicle, &[[190, 112], [168, 115]]),
        watch(&[[172, 119]], 90.0),
        watch(&[[180, 162]], -90.0),
        walk(&[[202, 134], [212, 146], [196, 150]]),
    ],
    zones: &[
        (ZoneKind::Brush, &[[174.0, 160.0], [180.0, 158.0], [187.0, 160.0], [186.0, 166.0], [176.0, 166.0]]),
        (ZoneKind::Forest, &[[152.0, 157.0], [163.0, 156.0], [167.0, 162.0], [164.0, 170.0], [151.0, 168.0]]),
    ],
    selected: Some(1),
    ..HILLS
};

pub const TACTICS: Scenario = Scenario {
    name: "tactics",
    view: [86.0, 78.0, 72.0, -72.0, 58.0],
    friends: &[watch(&[[86, 78]], 0.0), watch(&[[46, 94]], 180.0), watch(&[[118, 50]], -90.0)],
    foes: &[
        walk(&[[94, 64], [94, 46], [72, 64]]),
        watch(&[[104, 77]], 180.0),
        watch(&[[110, 86]], 180.0),
        walk(&[[100, 94], [118, 94], [84, 94]]),
        walk(&[[65, 50], [65, 60], [65, 30]]),
        walk(&[[108, 65], [124, 65], [98, 65]]),
    ],
    crates: &[
        [85.0, 85.0, 3.0, 2.0, 2.2, 15.0],
        [79.5, 73.0, 2.0, 2.5, 2.2, 35.0],
        [92.5, 83.0, 2.0, 2.0, 2.2, 30.0],
    ],
    smoke: &[[84.0, 67.0]],
    doors: &[8],
    ..TOWN
};

/// No preset starts it, but links name it.
const STEALTH: Scenario = Scenario {
    name: "stealth",
    view: [80.0, 80.0, 62.0, -90.0, 60.0],
    dusk: true,
    friends: &[Role { conspicuous: true, ..watch(&[[75, 88]], -45.0) }],
    foes: &[
        watch(&[[74, 70]], 0.0),
        watch(&[[93, 85]], 180.0),
        walk(&[[98, 65], [118, 65], [72, 65]]),
        walk(&[[65, 93], [65, 76], [65, 100], [46, 94]]),
        walk(&[[100, 83], [112, 83], [100, 77]]),
    ],
    crates: &[
        [77.5, 88.0, 1.2, 3.0, 1.2, 0.0],
        [75.0, 77.0, 2.6, 1.4, 1.2, -40.0],
        [84.0, 85.5, 1.8, 1.8, 2.2, 20.0],
        [85.0, 75.0, 3.0, 1.2, 1.2, 10.0],
    ],
    ..TOWN
};

const fn guard(role: Role) -> Role {
    Role { darkvision: 7.0, ..role }
}

/// The way leads west round the lit middle, from bush to bush past a patrol, and then low along the sentry's wall.
pub const NIGHT_WATCH: Scenario = Scenario {
    name: "nightWatch",
    view: [80.0, 86.0, 68.0, -90.0, 64.0],
    friends: &[Role {
        range: Some(48.0),
        angle: Some(360.0),
        darkvision: 48.0,
        stares: true,
        ..watch(&[[80, 93]], -90.0)
    }],
    foes: &[
        guard(Role { angle: Some(90.0), stares: true, ..watch(&[[84, 76]], -90.0) }),
        guard(watch(&[[77, 77]], 80.0)),
        guard(walk(&[[69, 73], [69, 91]])),
        guard(walk(&[[90, 91], [90, 77]])),
    ],
    crates: &[
        [79.5, 70.0, 4.0, 0.8, 0.95, 0.0],
        [84.5, 70.0, 6.0, 0.8, 0.95, 0.0],
        [89.5, 70.0, 4.0, 0.8, 0.95, 0.0],
        [77.5, 84.0, 4.0, 0.8, 0.95, 0.0],
        [84.5, 86.5, 1.6, 1.6, 2.2, 20.0],
    ],
    zones: &[
        (ZoneKind::Brush, &[[70.3, 82.0], [72.6, 81.6], [73.4, 83.5], [72.6, 85.6], [70.3, 85.4]]),
        (ZoneKind::Brush, &[[72.4, 66.4], [75.0, 66.2], [75.8, 68.0], [75.0, 69.8], [72.6, 69.6]]),
        (ZoneKind::Brush, &[[86.4, 80.8], [88.8, 80.4], [89.2, 84.0], [86.8, 84.2]]),
    ],
    lamps: &[[80.5, 87.0, 5.5], [81.0, 65.5, 6.5], [88.0, 65.5, 6.5], [92.5, 80.0, 5.0], [67.3, 67.3, 5.0]],
    goal: Some([84.5, 68.3]),
    ..TOWN
};

pub const CROWD: Scenario =
    Scenario { name: "crowd", view: [128.0, 146.0, 230.0, -90.0, 55.0], friends: &[], foes: &[], ..HILLS };

pub static SCENARIOS: [Scenario; 14] = [
    HILLS,
    TOWN,
    DUNGEON,
    VILLAGE,
    STOREYS,
    CRYPT,
    RTS,
    STRATEGY,
    TACTICS,
    STEALTH,
    NIGHT_WATCH,
    UPSTAIRS,
    TABLETOP,
    CROWD,
];

impl Scenario {
    /// The one of that name on a demo level, or else the level's own.
    pub fn find(level: &str, name: Option<&str>) -> Option<&'static Self> {
        let named = |name| SCENARIOS.iter().find(|scenario| scenario.level == level && scenario.name == name);
        name.and_then(named).or_else(|| named(level))
    }

    pub fn camera(&self) -> Camera {
        let [x, z, distance, yaw, pitch] = self.view;
        Camera { target: Vec3::new(x, 0.0, z), distance, yaw, pitch, floor: self.floor, orthographic: false }
    }

    pub fn boxes(&self) -> Vec<BoxSpec> {
        let spec = |(id, &[x, z, width, depth, height, heading]): (u64, &[f32; 6])| BoxSpec {
            id,
            x,
            z,
            elevation: None,
            width,
            depth,
            height,
            heading,
        };
        (1..).zip(self.crates).map(spec).collect()
    }
}
