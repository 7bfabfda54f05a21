// Not tried in Unity: see docs/unity.md.
using UnityEngine;

namespace Fogline
{
    /// <summary>Makes its object a unit that sees along its forward axis, and is not drawn while hidden.</summary>
    public sealed class FogUnit : MonoBehaviour
    {
        [Range(0, 15)]
        public int team;
        [Tooltip("With Elevated, its feet are at its origin, on any floor or in the air. Without, it stands on the ground.")]
        public UnitFlags flags;
        [Tooltip("A negative value leaves it to the settings.")]
        public float range = -1, angle = -1, near = -1, eyeHeight = -1;
        [Tooltip("It also shows when a point this far from its centre is seen.")]
        public float radius;

        static ulong lastId;
        bool? shown;

        /// <summary>Its id in the game. One that is enabled again, as from a pool, gets a new one.</summary>
        public ulong Id { get; private set; }

        /// <summary>Whether the viewed team sees it. Let players pick and target no other.</summary>
        public bool IsVisible => shown == true;

        void OnEnable()
        {
            Id = ++lastId;
            FogOfWar.Units.Add(this);
        }

        void OnDisable() => FogOfWar.Units.Remove(this);

        internal Unit Describe()
        {
            var at = transform.position;
            return new Unit(Id, team, new Vec3(at.x, at.y, at.z))
            {
                Yaw = transform.eulerAngles.y,
                Flags = flags, Range = range, Angle = angle, Near = near, EyeHeight = eyeHeight, Radius = radius,
            };
        }

        internal void Show(bool visible)
        {
            if (shown == visible) return;
            shown = visible;
            foreach (var part in GetComponentsInChildren<Renderer>(true)) part.forceRenderingOff = !visible;
        }
    }
}
