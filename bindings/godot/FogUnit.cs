// Not tried in Godot: see docs/godot.md.
using Godot;

namespace Fogline
{
    /// <summary>A unit that sees along its -Z. It and its children are not drawn while it is hidden.</summary>
    [GlobalClass]
    public partial class FogUnit : Node3D
    {
        [Export(PropertyHint.Range, "0,15")] public int Team { get; set; }
        [Export] public bool GivesSight { get; set; } = true;
        [Export] public bool Hides { get; set; } = true;
        /// <summary>Its feet are at its origin, on any floor or in the air, and not on the ground.</summary>
        [Export] public bool Elevated { get; set; }
        /// <summary>A negative value leaves it to the settings, here and in the next three.</summary>
        [Export] public float SightRange { get; set; } = -1;
        [Export] public float Angle { get; set; } = -1;
        [Export] public float Near { get; set; } = -1;
        [Export] public float EyeHeight { get; set; } = -1;
        /// <summary>It also shows when a point this far from its centre is seen.</summary>
        [Export] public float Radius { get; set; }

        static ulong lastId;

        /// <summary>Its id in the game. One that enters the tree again gets a new one.</summary>
        public ulong Id { get; private set; }

        public override void _EnterTree()
        {
            Id = ++lastId;
            FogOfWar.Units.Add(this);
        }

        public override void _ExitTree() => FogOfWar.Units.Remove(this);

        internal Unit Describe()
        {
            var at = GlobalPosition;
            return new Unit(Id, Team, new Vec3(at.X, at.Y, at.Z))
            {
                Yaw = GlobalRotationDegrees.Y,
                Flags = (GivesSight ? UnitFlags.None : UnitFlags.Blind) | (Hides ? UnitFlags.None : UnitFlags.AlwaysShown)
                    | (Elevated ? UnitFlags.Elevated : UnitFlags.None),
                Range = SightRange, Angle = Angle, Near = Near, EyeHeight = EyeHeight, Radius = Radius,
            };
        }
    }
}
