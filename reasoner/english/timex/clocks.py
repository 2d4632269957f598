"""The values of times of day."""

from collections.abc import Mapping

_LATE_PARTS = "AF", "EV", "NI"
_SMALL_HOURS = 6


def clock_readings(fields: Mapping[str, str]) -> list[str]:
    """List what may follow the T of a value: two readings for "five o'clock", and else one."""
    if "hour" not in fields:
        return [fields["part"]]
    minutes = int(fields.get("minute", 0)) * (-1 if "to" in fields else 1)
    seconds = f":{fields['second']}" if "second" in fields else ""
    readings = []
    for hour in _hours(fields):
        total = hour * 60 + minutes
        total = total if total == 24 * 60 else total % (24 * 60)
        readings.append(f"{total // 60:02}:{total % 60:02}{seconds}{_zone(fields)}")
    return readings


def _hours(fields: Mapping[str, str]) -> list[int]:
    hour, half, part = int(fields["hour"]), fields.get("meridiem"), fields.get("part")
    if hour > 12 or fields["hour"].startswith("0") or "exact" in fields:
        return [hour]
    if half:
        # In "11 to 1 pm", the first hour is before noon.
        is_other_half = hour % 12 > int(fields.get("until", 11)) % 12
        return [hour % 12 + 12 * ((half == "pm") != is_other_half)]
    if part == "NI" and hour % 12 < _SMALL_HOURS:
        return [24 if hour == 12 and "minute" not in fields else hour % 12]
    if part:
        return [hour % 12 + 12 * (part in _LATE_PARTS)]
    # "10:30" is as good on the 24-hour clock, but "2:30" would there be written "02:30".
    if "figures" in fields and (hour > _SMALL_HOURS or "zone" in fields):
        return [hour]
    return [hour % 12, hour % 12 + 12]


def _zone(fields: Mapping[str, str]) -> str:
    if "offset" in fields:
        hours = f"{int(fields['offset']):02}:{fields.get('offset_minutes', '00')}"
        return fields.get("sign", "-") + hours
    return fields.get("zone", "").removeprefix("local")
