"""Making a new campaign from a file, all or nothing."""

from collections import defaultdict
from typing import IO, Any

import msgspec
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models.functions import Lower

from campaign.groups import links, operations
from campaign.groups.access import Viewer
from campaign.groups.changes import Touch, row_name
from campaign.groups.models import Campaign, Membership, Picture, User, new_key
from campaign.groups.pictures import MOST_KEPT, keep_original
from campaign.maps.tiles.uploads import map_picture
from campaign.pages import limits
from campaign.search import keeping
from campaign.transfer.saves import pictures, soundness, trial
from campaign.transfer.saves.archive import BY_COMMAND, MB, Damaged, Malformed, Newer, Reader, blaming, converted
from campaign.transfer.saves.edits import check_reference, check_touch, target_of
from campaign.transfer.saves.imported_history import IMPORTED
from campaign.transfer.saves.tables import CAMPAIGN, CHANGES, PICTURES, TABLES, THIS_CAMPAIGN, SavedTable
from campaign.transfer.saves.values import check_document, plain_value, require_known_format
from campaign.transfer.upgrades import Row
from rules.refusal import Refused

MOST_SEATS = 200
LEEWAY = 2
"""A campaign can be somewhat over a limit that is younger than itself, and must still open."""


def import_campaign(
    user: User, file: IO[bytes], *, name: str = "", request_id: str = "", trusted: bool = False
) -> Campaign:
    """``user`` takes a GM's seat. A ``trusted`` file is held to no limits, and its pages are not tried."""
    operations.require_real(user, "import a campaign")
    reader = Reader(file, "campaign", any_size=trusted)
    if unknown := sorted(reader.tables() - TABLES.keys()):
        raise Newer(f"it holds {unknown[0]}, which this one does not know")
    # The same form sent twice comes to the same key, and so to one campaign.
    key = links.token_for("import", user.pk, request_id or new_key(), name, file.seek(0, 2))[:12]
    with transaction.atomic():
        operations.lock_account(user)
        if made := Campaign.objects.filter(key=key).first():
            return made
        if not trusted:
            operations.require_room_for_a_campaign(user)
            if reader.size_of_pictures() > MOST_KEPT:
                raise Refused(
                    f"That campaign has over {MOST_KEPT // MB} MB of pictures. {BY_COMMAND}", code="too_many_pictures"
                )
        campaign = _Loader(reader, Campaign(key=key)).load(name)
        with blaming("the campaign"):
            soundness.check_whole(campaign)
            if not trusted:
                _require_usual_size(campaign)
            gm = Viewer(_seat(campaign, user))
            keeping.rebuild(campaign)
            if not trusted:
                soundness.check_play(campaign)
                trial.open_everything(gm)
        for seat in Membership.objects.filter(campaign=campaign, archived=False, user=None).order_by("id"):
            operations.invite(gm, seat.role, seat=seat)
    return campaign


def _require_usual_size(campaign: Campaign) -> None:
    """Before it is indexed and drawn, which would take hours for a party of thousands."""
    for things, has, most in limits.counts(campaign):
        if has > LEEWAY * most:
            raise Refused(
                f"That campaign has {has:,} {things}, where one holds at most {most:,}. {BY_COMMAND}", code="no_room"
            )


def _seat(campaign: Campaign, user: User) -> Membership:
    """The GM's seat that bears the user's name, or else the first."""
    seats = Membership.objects.filter(campaign=campaign, archived=False).select_related("campaign").order_by("id")
    if seats.count() > MOST_SEATS:
        raise Malformed(f"there are over {MOST_SEATS} members")
    gms = seats.filter(role=Membership.Role.GM)
    seat = gms.alias(lowered=Lower("name")).filter(lowered=user.username.lower()).first() or gms.first()
    if seat is None:
        raise Malformed("nobody is the game master")
    seat.user = user
    seat.save(update_fields=["user"])
    return seat


class _Loader:
    """References are looked up among the rows loaded so far, so none can lead out of the new campaign."""

    def __init__(self, reader: Reader, campaign: Campaign) -> None:
        self.reader, self.campaign = reader, campaign
        self.ids: dict[str, dict[str, int]] = defaultdict(dict)

    def load(self, name: str) -> Campaign:
        if self.reader.manifest.rows.get(CAMPAIGN.name) != 1:
            raise Damaged("it does not hold exactly one campaign")
        for place, row in self.reader.rows(CAMPAIGN.name):
            with blaming(place):
                self.campaign.rule_set = plain_value(CAMPAIGN.columns["rule_set"], row.get("rule_set"))
                for field, value in self._cleaned(CAMPAIGN, row).items():
                    setattr(self.campaign, field, value)
        self.campaign.name = name or self.campaign.name
        self.campaign.save()
        for table in TABLES.values():
            if table is not CAMPAIGN:
                self._copy(table)
            if table is PICTURES:
                self._keep_originals()
        return self.campaign

    def _picture(self, key: str) -> Picture:
        if not self.reader.has_original(key):
            return pictures.from_import(self.reader.picture(key))
        with self.reader.original(key) as file:
            return map_picture(file)

    def _keep_originals(self) -> None:
        for picture in PICTURES.rows_of(self.campaign).only("key", "campaign"):
            if self.reader.has_original(picture.key):
                with self.reader.original(picture.key) as file:
                    keep_original(picture, file)

    def _copy(self, table: SavedTable) -> None:
        """With COPY, which takes rows as they are read, and has the ledger checked once, when it is whole."""
        meta, quote = table.model._meta, connection.ops.quote_name
        fields = [field for field in meta.fields if not field.generated]
        columns = ", ".join(quote(str(field.column)) for field in fields)
        ids = iter(self._new_ids(table))
        try:
            with (
                connection.cursor() as cursor,
                connection.wrap_database_errors,
                cursor.copy(f"COPY {quote(meta.db_table)} ({columns}) FROM STDIN") as copy,
            ):
                for place, row in self.reader.rows(table.name):
                    with blaming(place):
                        values = self._whole_row(table, row, next(ids))
                    copy.write_row([values[f.name] if f.name in values else f.get_default() for f in fields])
        except (IntegrityError, DataError) as error:
            raise Damaged(f"in {table.name}, {str(error).splitlines()[0]}") from None

    def _new_ids(self, table: SavedTable) -> list[int]:
        """Taken beforehand, since the connection can do nothing else during a COPY."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table.model._meta.db_table, self.reader.most_rows(table.name)],
            )
            return sorted(id for (id,) in cursor)

    def _whole_row(self, table: SavedTable, row: Row, id: int) -> Row:
        values = self._cleaned(table, row) | {"id": id, "campaign": self.campaign.pk}
        if table is PICTURES:
            picture = self._picture(values["key"])
            values |= {"content": picture.content, "imported": picture.imported}
            if (picture.width, picture.height) != (values["width"], values["height"]):
                raise Malformed("the picture is not of the size that its row says")
        if table is CHANGES:
            values |= self._history(values)
        if "key" in values and self.ids[table.name].setdefault(values["key"], id) != id:
            raise Malformed(f"the key “{values['key']}” is used twice")
        return values | {name: msgspec.json.encode(values[name]).decode() for name in table.documents}

    def _cleaned(self, table: SavedTable, row: Row) -> Row:
        require_known_format(row)
        if unknown := sorted(row.keys() - table.columns.keys()):
            raise Malformed(f"there is a field “{unknown[0]}”, unknown here: is the file from a newer Tallystick?")
        values: Row = {}
        for name, column in table.columns.items():
            if name not in row and (name == "key" or not (column.has_default() or column.blank)):
                raise Malformed(f"{name} is missing")
            value = row[name] if name in row else column.get_default()
            if name in table.documents:
                values[name] = value
                if name != "touched":  # which _history goes through edit by edit
                    check_document(table, name, self.campaign, values)
            elif column.is_relation:
                check_reference(column, value, self.ids)
                values[name] = value and self.ids[target_of(column)][value]
            else:
                values[name] = plain_value(column, value)
        return values

    def _history(self, change: Row) -> dict[str, Any]:
        for touch in converted(change["touched"], list[Touch]):
            check_touch(touch, self.campaign, self.ids)
        own_name = row_name(self.campaign)
        touched = [touch | {"row": own_name} if touch["row"] == THIS_CAMPAIGN else touch for touch in change["touched"]]
        rows = sorted({touch["row"] for touch in touched})
        return {"touched": touched, "rows": rows, "request_id": IMPORTED + change["key"]}
