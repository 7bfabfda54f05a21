// The game's calls that add, move, remove and read units.
using static Fogline.Native;

namespace Fogline
{
    public sealed partial class Game
    {
        /// <summary>Adds a unit, or changes the one with its id.</summary>
        public void SetUnit(Unit unit) =>
            Check(fogline_game_set_unit(handle, ref unit));

        /// <summary>Makes these the game's units. Those whose ids were there before are the same units.</summary>
        public void SetUnits(params Unit[] units) =>
            Check(fogline_game_set_units(handle, units, Count(units)));

        /// <summary>Removes a unit, if there is one with this id.</summary>
        public void RemoveUnit(ulong id) =>
            Check(fogline_game_remove_unit(handle, id));

        /// <summary>Removes every unit and every ghost.</summary>
        public void ClearUnits() =>
            Check(fogline_game_clear_units(handle));

        /// <summary>Moves and turns a unit. The position's height is passed over: an elevated unit keeps its own.</summary>
        public void MoveUnit(ulong id, Vec3 position, float yaw) =>
            Check(fogline_game_move_unit(handle, id, position, yaw));

        /// <summary>Moves and turns a unit, and makes it elevated, with its feet on any floor or in the air.</summary>
        public void MoveUnitAt(ulong id, Vec3 feet, float yaw) =>
            Check(fogline_game_move_unit_at(handle, id, feet, yaw));

        /// <summary>Every unit, seen or not. Removing one moves the last into its place.</summary>
        public Unit[] Units()
        {
            Check(fogline_game_units(handle, out var items, out var count));
            return List<Unit>(handle, items, count);
        }

        /// <summary>Every unit that is shown to a team, its own included.</summary>
        public Unit[] ShownUnits(int team)
        {
            Check(fogline_game_shown_units(handle, team, out var items, out var count));
            return List<Unit>(handle, items, count);
        }

        /// <summary>The unit with this id, if there is one.</summary>
        public Unit? GetUnit(ulong id)
        {
            Check(fogline_game_unit(handle, id, out var unit));
            return Optional<Unit>(handle, unit);
        }

        /// <summary>The viewer that the unit with this id is, with the settings filled in.</summary>
        public Viewer? GetViewer(ulong id)
        {
            Check(fogline_game_viewer(handle, id, out var viewer));
            return Optional<Viewer>(handle, viewer);
        }
    }
}
