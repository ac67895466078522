import csv
import json


def test_a_game_is_written_as_json_and_as_csv_that_no_spreadsheet_runs(world, command, tmp_path):
    world.say("[sheet]Name: Zoë\nHP: 7/9\nNotes: =1+1[/sheet] [roll==cmd|x]-1d4[/roll] [secret]1d6[/secret]")
    world.turn()
    assert command("export", "--to", tmp_path / "out", "--config", world.config)[0] == 0

    def rows(name):
        with (tmp_path / "out" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    (sheet,) = json.loads((tmp_path / "out" / "sheets.json").read_text())["characters"]
    entries = json.loads((tmp_path / "out" / "ledger.json").read_text())["entries"]
    assert (sheet["name"], sheet["values"]["hp"], [each["audience"] for each in entries][1:]) == (
        "Zoë",
        7,
        ["thread", "gms"],
    )
    assert [(each["name"], each["hp"]) for each in rows("sheets")] == [("Zoë", "7")]
    assert (rows("ledger")[1]["label"], rows("ledger")[1]["command"]) == ("'=cmd|x", "'-1d4")
    assert not any(cell.startswith("=") for each in rows("sheets") + rows("ledger") for cell in each.values())
