"""The units that Quod reads, each with its exact definition.

Pint holds separate definitions, which the check uses. Its registry is not used for reading, since
it takes AU for an absorbance, Nm for a yarn count and many ordinary words for units.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

BASE_SYMBOLS = ("kg", "m", "s", "A", "K", "mol", "cd", "bit", "dollars")
Dimension = tuple[Fraction, ...]
NO_DIMENSION: Dimension = (Fraction(0),) * len(BASE_SYMBOLS)


@dataclass(frozen=True)
class Unit:
    """One of it is `scale` × π^`pi_power` of the SI unit, counted from `zero` on its scale."""

    symbol: str
    singular: str
    plural: str
    pint: str
    dimension: Dimension
    scale: Fraction
    pi_power: int = 0
    zero: Fraction = Fraction(0)
    metric: bool = False
    measured: bool = False  # or defined in two ways that differ past the tenth figure
    note: str = ""


# symbols | names, with an irregular plural after a slash | definition | Pint's name if it differs
_METRIC = """
m | metre, meter | 1 m | meter
g | gram, gramme | 1/1000 kg
s sec secs | second | 1 s
A | ampere, amp | 1 A
K °K | kelvin, degree kelvin/degrees kelvin | 1 K
mol | mole | 1 mol
cd | candela | 1 cd
bit bits | bit | 1 bit
B | byte | 8 bit
rad | radian | 1
L l ℓ | litre, liter | 1/1000 m^3 | liter
Hz hz | hertz/hertz | 1 s^-1
N | newton | 1 kg m s^-2
Pa | pascal | 1 N m^-2
bar | bar | 100000 Pa
J | joule | 1 N m
W | watt | 1 J s^-1
C | coulomb | 1 A s
V | volt | 1 W A^-1
Ω Ω ohm | ohm | 1 V A^-1
S | siemens/siemens | 1 A V^-1
F | farad | 1 C V^-1
Wb | weber | 1 V s
T | tesla | 1 Wb m^-2
H | henry/henries | 1 Wb A^-1
lm | lumen | 1 cd
lx | lux/lux | 1 lm m^-2
Bq | becquerel | 1 s^-1
Gy | gray | 1 J kg^-1
Sv | sievert | 1 J kg^-1
M | molar/molar | 1 mol L^-1
eV | electronvolt, electron volt | 1.602176634e-19 J | electron_volt
cal | calorie | 4.184 J
Ci | curie | 3.7e10 Bq
Da | dalton | 1.66053906892e-27 kg
"""
_OTHER = """
min mins | minute | 60 s
h hr hrs | hour | 60 min
days d | day | 24 h
weeks wk wks | week | 7 days
fortnights | fortnight | 2 weeks
years yr yrs | year | 365 days | common_year
leap_years | leap year | 366 days
months mo | month | 1/12 years | common_year / 12
decades | decade | 10 years | 10 * common_year
centuries | century/centuries | 100 years | 100 * common_year
millennia | millennium/millennia | 1000 years | 1000 * common_year
in | inch/inches | 0.0254 m
ft | foot/feet | 12 in
yd yds | yard | 3 ft
mi | mile | 5280 ft
furlongs | furlong | 660 ft | mile / 8
fathoms | fathom | 6 ft | 2 * yard
nmi NM | nautical mile | 1852 m
thou mil mils | thou/thou | 1/1000 in
DTP_points | DTP point | 1/72 in | inch / 72
Å Å | angstrom, ångström | 1e-10 m
microns | micron | 1e-6 m
au AU | astronomical unit | 149597870700 m
ly | light year, lightyear | 9460730472580800 m
pc | parsec | 648000 pi^-1 au
kpc | kiloparsec | 1000 pc
Mpc | megaparsec | 1000 kpc
ha | hectare | 10000 m^2
acres | acre | 43560 ft^2 | mile ** 2 / 640
cc | cc | 1e-6 m^3 | cubic_centimeter
gal | gallon, US gallon | 231 in^3
qt | quart, US quart | 1/4 gal
pt | pint, US pint | 1/8 gal
cups | cup, US cup | 1/16 gal
fl_oz floz | fluid ounce, fl oz, US fluid ounce | 1/128 gal
tbsp Tbsp | tablespoon | 1/2 fl_oz
tsp | teaspoon | 1/3 tbsp
imperial_gal | imperial gallon, UK gallon, British gallon | 4.54609 L
imperial_qt | imperial quart, UK quart | 1/4 imperial_gal
imperial_pt | imperial pint, UK pint, British pint | 1/8 imperial_gal
imperial_fl_oz | imperial fluid ounce, UK fluid ounce | 1/160 imperial_gal
bbl | oil barrel | 42 gal
bushels | bushel | 2150.42 in^3
t | tonne, metric ton, metric tonne | 1000 kg
lb lbs lbm | pound | 0.45359237 kg
oz | ounce | 1/16 lb
stone st | stone | 14 lb
tons | ton, short ton, US ton | 2000 lb
long_tons | long ton, UK ton, imperial ton | 2240 lb
grains | grain | 1/7000 lb
ozt | troy ounce | 480 grains
carats | carat | 1/5 g
amu u | atomic mass unit | 1 Da | unified_atomic_mass_unit
° deg | degree | 1/180 pi
arcmin | arcminute, minute of arc/minutes of arc | 1/60 °
arcsec | arcsecond, second of arc/seconds of arc | 1/60 arcmin
gon | gradian | 1/200 pi
rev revs | revolution, rotation, turn | 2 pi
sr | steradian | 1
kn kt kts | knot | 1 nmi h^-1
gee | gee/gee | 9.80665 m s^-2 | standard_gravity
L/100km | litre per hundred km/litres per hundred km | 1e-5 L m^-1 | liter / (100 * kilometer)
kgf | kilogram force/kilograms force | 9.80665 N
lbf | pound force/pounds force | 9.80665 lb m s^-2
kip | kip | 1000 lbf
dyn | dyne | 1e-5 N
slugs | slug | 1 lbf s^2 ft^-1
atm | atmosphere | 101325 Pa
psi PSI | psi/psi | 1 lbf in^-2
ksi | ksi/ksi | 1000 psi
Torr | torr/torr | 1/760 atm
mmHg | millimetre of mercury/millimetres of mercury, mm Hg | 133.322387415 Pa | mmHg
inHg | inch of mercury/inches of mercury | 25.4 mmHg | inHg
erg | erg | 1e-7 J
Cal | food calorie | 1000 cal | kilocalorie
Btu BTU btu | British thermal unit | 1055.056 J | Btu
therms | therm | 100000 Btu
hp HP | horsepower/horsepower | 550 ft lbf s^-1
PS | metric horsepower/metric horsepower | 75 kgf m s^-1
gauss | gauss/gauss | 1e-4 T | tesla / 10000
poise | poise/poise | 1/10 Pa s
cP | centipoise/centipoise | 1/100 poise
°C degC ℃ | degree Celsius/degrees Celsius, Celsius, centigrade | 1 K | degC
°F degF ℉ | degree Fahrenheit/degrees Fahrenheit, Fahrenheit | 5/9 K | degF
°R degR | degree Rankine/degrees Rankine, Rankine | 5/9 K | degR
Δ°C delta_degC | Celsius degree | 1 K | delta_degC
Δ°F delta_degF | Fahrenheit degree | 5/9 K | delta_degF
dollars USD | dollar | 1 dollars
cents | cent | 1/100 dollars | dollar / 100
"""
# Abbreviations for a product of units, which is what they are read as.
PRODUCTS = {
    "mph": "mi/h", "MPH": "mi/h", "kph": "km/h", "kmh": "km/h", "kmph": "km/h", "mpg": "mi/gal",
    "rpm": "rev/min", "RPM": "rev/min", "Nm": "N*m", "kNm": "kN*m", "Ah": "A*h", "mAh": "mA*h",
    "Wh": "W*h", "kWh": "kW*h", "kwh": "kW*h", "MWh": "MW*h", "GWh": "GW*h", "TWh": "TW*h",
    "MBps": "MB/s", "mps": "m/s", "mbps": "Mbit/s", "gbps": "Gbit/s", "Kbps": "kbit/s",
    "bps": "bit/s", "kbps": "kbit/s", "Mbps": "Mbit/s", "Gbps": "Gbit/s", "gpm": "gal/min",
    "sqft": "ft^2", "sqm": "m^2", "cm2": "cm^2", "cm3": "cm^3", "m2": "m^2", "m3": "m^3",
    "km2": "km^2", "ft2": "ft^2", "ft3": "ft^3", "foot pound": "ft*lbf", "foot pounds": "ft*lbf",
    "ft lb": "ft*lbf", "ft lbs": "ft*lbf", "lb ft": "ft*lbf", "cfm": "ft^3/min",
    "pound per square inch": "psi", "pounds per square inch": "psi",
}  # fmt: skip
_SPELLINGS = {
    "kilo": "kg", "kilos": "kg", "kgs": "kg", "Kg": "kg", "KG": "kg", "kms": "km", "Km": "km",
    "KM": "km", "cms": "cm", "mcg": "µg", "KB": "kB", "Kb": "kbit", "kb": "kbit", "Mb": "Mbit",
    "Gb": "Gbit", "Tb": "Tbit", "kw": "kW", "KW": "kW", "KJ": "kJ",
    "kilohm": "kΩ", "megohm": "MΩ", "kpa": "kPa", "khz": "kHz", "mhz": "MHz", "ghz": "GHz",
    "degrees centigrade": "°C", "kCal": "kcal", "Kcal": "kcal",
    "Calorie": "Cal", "Calories": "Cal",
}  # fmt: skip
_PREFIXES = {
    "a": ("atto", -18), "f": ("femto", -15), "p": ("pico", -12), "n": ("nano", -9),
    "µ": ("micro", -6), "m": ("milli", -3), "c": ("centi", -2), "d": ("deci", -1),
    "da": ("deca", 1), "h": ("hecto", 2), "k": ("kilo", 3), "M": ("mega", 6), "G": ("giga", 9),
    "T": ("tera", 12), "P": ("peta", 15), "E": ("exa", 18),
}  # fmt: skip
_BINARY_PREFIXES = {"Ki": "kibi", "Mi": "mebi", "Gi": "gibi", "Ti": "tebi", "Pi": "pebi"}
_WORDS_THAT_ARE_NOT_UNITS = {"as", "am", "dam", "al", "pl", "Pl", "El", "has", "Gl", "ag", "Em"}

_ZEROS = {"°C": Fraction("273.15"), "°F": Fraction("459.67")}
_CALENDAR = "A year is taken as 365 days, and a month as a twelfth of that."
_NOTES = {
    **dict.fromkeys(("years", "months", "decades", "centuries", "millennia"), _CALENDAR),
    **dict.fromkeys(
        ("gal", "qt", "pt", "cups", "fl_oz", "tbsp", "tsp"), "Liquid measures are the US ones."
    ),
    "tons": "A ton is the US ton of 2,000 lb; write tonne for 1,000 kg.",
    "cal": "A calorie is 4.184 J; a food Calorie is 1 kcal.",
    "mmHg": "A millimetre of mercury is 133.322387415 Pa, very slightly more than a torr.",
    "hp": "Horsepower is mechanical: 550 ft·lbf/s.",
    "ML": "ML is megalitres; write mL for millilitres.",
    "Mg": "Mg is megagrams; write mg for milligrams.",
    "bit": "A small b is a bit, and a capital B a byte of 8 bits.",
    "B": "Prefixes are decimal, so 1 kB is 1,000 bytes; write KiB, MiB or GiB for powers of 1,024.",
}

_BY_SYMBOL: dict[str, Unit] = {}
_BY_NAME: dict[str, Unit] = {}


def _definition(text: str) -> tuple[Dimension, Fraction, int]:
    factor, *parts = text.split()
    dimension, scale, pi_power = NO_DIMENSION, Fraction(factor), 0
    for part in parts:
        symbol, _, written = part.partition("^")
        power = int(written or 1)
        if symbol == "pi":
            pi_power += power
            continue
        if symbol in BASE_SYMBOLS:
            own: Dimension = tuple(Fraction(base == symbol) for base in BASE_SYMBOLS)
        else:
            unit = _BY_SYMBOL[symbol]
            own, scale = unit.dimension, scale * unit.scale**power
            pi_power += unit.pi_power * power
        dimension = tuple(a + b * power if b else a for a, b in zip(dimension, own, strict=True))
    return dimension, scale, pi_power


def _define(row: str, metric: bool) -> None:
    symbols, names, definition, *pint = (cell.strip() for cell in row.split("|"))
    forms = [(name.split("/") if "/" in name else [name, f"{name}s"]) for name in names.split(", ")]
    symbol = symbols.split()[0]
    unit = Unit(
        symbol.replace("_", " "),
        forms[0][0],
        forms[0][1],
        pint[0] if pint else forms[0][0].replace(" ", "_"),
        *_definition(definition),
        zero=_ZEROS.get(symbol, Fraction(0)),
        metric=metric,
        measured=symbol in ("Da", "amu", "pc", "kpc", "Mpc"),
        note=_NOTES.get(symbol, ""),
    )
    _BY_SYMBOL.update(dict.fromkeys([unit.symbol, *symbols.split()], unit))
    _BY_NAME.update({spelling.lower(): unit for form in forms for spelling in form})


for _table in (_METRIC, _OTHER):
    for _row in _table.strip().split("\n"):
        _define(_row, _table is _METRIC)


def all_units() -> list[Unit]:
    """Every unit without a prefix."""
    return list(dict.fromkeys(_BY_SYMBOL.values()))


def known_names() -> list[str]:
    prefixed = [
        f"{p}{n}" for p in ("kilo", "centi", "milli") for n in ("metres", "grams", "litres")
    ]
    return [*_BY_NAME, *prefixed]


@lru_cache(maxsize=4096)
def find_unit(word: str) -> Unit | None:
    """By symbol, where case matters, or by name, where it does not."""
    word = _SPELLINGS.get(word, word).replace("μ", "µ")
    if word in _WORDS_THAT_ARE_NOT_UNITS:
        return None
    if found := _BY_SYMBOL.get(word) or _BY_NAME.get(word.lower()):
        return found
    lower = word.lower().replace("deka", "deca")
    for symbol, name, factor in _prefixes():
        base = None
        if lower.startswith(name):
            base = _BY_NAME.get(lower[len(name) :])
        elif word.startswith(symbol) or (symbol == "µ" and word.startswith("u")):
            base = _BY_SYMBOL.get(word[len(symbol) :])
        if base and base.metric and _takes(base, symbol, factor):
            return replace(
                base,
                symbol=symbol + base.symbol,
                singular=name + base.singular,
                plural=name + base.plural,
                pint=name + base.pint,
                scale=base.scale * factor,
                note=_NOTES.get(symbol + base.symbol, base.note * (symbol not in _BINARY_PREFIXES)),
            )
    return None


def unit(symbol: str) -> Unit:
    """A unit that is known to exist."""
    found = find_unit(symbol)
    assert found, symbol
    return found


def _prefixes() -> list[tuple[str, str, Fraction]]:
    binary = [(s, n, Fraction(1024**k)) for k, (s, n) in enumerate(_BINARY_PREFIXES.items(), 1)]
    return binary + [(s, name, Fraction(10) ** power) for s, (name, power) in _PREFIXES.items()]


def _takes(base: Unit, prefix: str, factor: Fraction) -> bool:
    if base.symbol in ("B", "bit"):
        return factor >= 1000  # dB is no tenth of a byte
    if prefix in ("c", "d", "da", "h"):
        return base.symbol in ("m", "g", "L", "Pa")
    return prefix not in _BINARY_PREFIXES
