from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from babel import Locale
from babel.dates import get_day_names

from engine.refusals import Refusal
from engine.tournament.start_times import read_start

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 2, 15, tzinfo=BERLIN).timestamp()  # a Tuesday. Clocks change on the 28th.
NEAR = {"today": 0, "tomorrow": 1, "aujourd'hui": 0, "morgen": 1, "明日": 1}
LANGUAGES = "en de es fr it ja ko nl pl pt ru tr uk zh_CN"


def read(typed, language="en"):
    moment = read_start(typed, BERLIN, Locale.parse(language), NOW, NEAR)
    return f"{datetime.fromtimestamp(moment, BERLIN):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "Friday 20:00"),
        ("en", "fri 8pm"),
        ("en", "  FRI, 8 P.M. "),
        ("en", "8pm on Friday"),
        ("en", "this friday at 8:00pm"),
        ("en", "every Friday at 8.00 pm"),
        ("en", "Fridays 20"),
        ("en", "friday 20.00"),
        ("en", "2027-03-05 20:00"),
        ("en", "2027-03-05T20:00:00"),
        ("en", "March 5th 8pm"),
        ("en", "Fri 5 Mar 2027 20:00"),
        ("en", "fri 3/5 8pm"),
        ("en", "<t:1804273200:F>"),
        ("en", "<t:1804273200>"),
        ("de", "am Freitag um 20 Uhr"),
        ("de", "20:00 am Freitag"),
        ("de", "Fr. 20.00 Uhr"),
        ("de", "freitags 20:00"),
        ("de", "am 5. März 20:00"),
        ("de", "Fr 05.03.2027 20:00"),
        ("de", "fri 8pm"),
        ("es", "el viernes a las 20:00"),
        ("es", "5 de marzo 20h"),
        ("fr", "vendredi à 20h"),
        ("fr", "ven. 20h00"),
        ("it", "venerdi alle 20"),
        ("ja", "金曜20時"),
        ("ja", "金曜日の午後８時"),
        ("ja", "3月5日 20:00"),
        ("ko", "금요일 오후 8시에"),
        ("ko", "3월 5일 20시"),
        ("nl", "vrijdag om 20.00 uur"),
        ("nl", "vr 20u"),
        ("pl", "w piątek o 20:00"),
        ("pl", "5 marca 20:00"),
        ("pt", "sexta-feira às 20h"),
        ("pt", "sexta 20:00"),
        ("ru", "в пятницу в 20:00"),
        ("ru", "пт 8 вечера"),
        ("tr", "Cuma saat 20.00"),
        ("uk", "у п'ятницю о 20:00"),
        ("zh_CN", "周五晚上8点"),
        ("zh_CN", "星期五 20：00"),
    ],
)
def test_friday_at_eight_is_read_as_people_type_it(language, typed):
    assert read(typed, language) == "03-05 20:00"


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "21:30", "03-02 21:30"),
        ("en", "tomorrow 08:30", "03-03 08:30"),
        ("en", "9am saturday", "03-06 09:00"),
        ("en", "12:30am saturday", "03-06 00:30"),
        ("en", "saturday 12pm", "03-06 12:00"),
        ("en", "tuesday 16:00", "03-02 16:00"),
        ("en", "tuesday 14:00", "03-09 14:00"),
        ("en", "2 April 20:00", "04-02 20:00"),
        ("en", "13/3 20:00", "03-13 20:00"),
        ("de", "morgen 9:30", "03-03 09:30"),
        ("es", "mar 20:00", "03-02 20:00"),
        ("es", "mar 9 mar 20:00", "03-09 20:00"),
        ("fr", "aujourd’hui 20h30", "03-02 20:30"),
        ("ja", "明日の20時半", "03-03 20:30"),
        ("tr", "SALI 20:00", "03-02 20:00"),
    ],
)
def test_other_starts_are_read_on_the_servers_clock(language, typed, meant):
    assert read(typed, language) == meant


@pytest.mark.parametrize("width", ["wide", "abbreviated"])
@pytest.mark.parametrize("language", LANGUAGES.split())
def test_every_weekday_is_read_in_the_readers_language(language, width):
    names = get_day_names(width, locale=language)
    days = [read(f"{names[day]} 20:00", language) for day in range(7)]
    assert days == [f"03-{day:02} 20:00" for day in (8, 2, 3, 4, 5, 6, 7)]


@pytest.mark.parametrize(
    ("language", "typed", "reason"),
    [
        ("en", "14:00", "is_past"),
        ("en", "today 15:00", "is_past"),
        ("en", "1 March 20:00", "is_past"),
        ("en", "<t:0>", "is_past"),
        ("en", "1 July 20:00", "is_far"),
        ("en", "<t:99999999999>", "is_far"),
        ("en", "friday 8", "needs_am_or_pm"),
        ("en", "friday 8:30", "needs_am_or_pm"),
        ("es", "viernes a las 8", "needs_am_or_pm"),
        ("zh_CN", "周五8点", "needs_am_or_pm"),
        ("zh_CN", "周五晚上12点", "needs_am_or_pm"),
        ("en", "3/4 20:00", "has_two_dates"),
        ("en", "friday 6 March 20:00", "has_the_wrong_weekday"),
        ("en", "28 March 02:30", "is_at_a_clock_change"),
        ("en", "friday", "needs_a_time"),
        ("de", "20.03", "needs_a_time"),
        ("en", "next friday 8pm", "is_unreadable"),
        ("en", "friday 8pm EST", "is_unreadable"),
        ("en", "friday 8pm (EST)", "is_unreadable"),
        ("en", "friday 20:00 +02:00", "is_unreadable"),
        ("en", "friday saturday 20:00", "is_unreadable"),
        ("en", "friday 25:00", "is_unreadable"),
        ("en", "30 February 20:00", "is_unreadable"),
        ("en", f"{'9' * 80} March 20:00", "is_unreadable"),
        ("en", " ", "is_unreadable"),
    ],
)
def test_a_start_that_is_past_or_in_doubt_is_refused_with_the_reason(language, typed, reason):
    with pytest.raises(Refusal, match=f"start_{reason}"):
        read(typed, language)
