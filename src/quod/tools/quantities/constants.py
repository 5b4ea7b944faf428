"""Physical constants: the SI's defining values, and CODATA 2022 for the measured ones."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Constant:
    name: str
    value: str
    unit: str
    pint: str
    measured: bool  # or irrational: in either case the value here is rounded
    spellings: tuple[str, ...]

    @property
    def description(self) -> str:
        return f"{self.spellings[0]}, {self.value} {self.unit}".strip()


# name and symbols | value, after ~ if rounded | unit | Pint's name | in words
_TABLE = """
speed_of_light c_0 | 299792458 | m/s | speed_of_light | the speed of light
planck_constant | 6.62607015e-34 | J*s | planck_constant | the Planck constant
hbar ħ ℏ | ~1.054571817646e-34 | J*s | hbar | the reduced Planck constant
elementary_charge q_e | 1.602176634e-19 | C | elementary_charge
    | the elementary charge, charge of a proton
boltzmann_constant k_B | 1.380649e-23 | J/K | boltzmann_constant | the Boltzmann constant
avogadro_constant N_A | 6.02214076e23 | mol^-1 | avogadro_constant | the Avogadro constant
avogadro_number | 6.02214076e23 | | avogadro_number | the Avogadro number
gas_constant | 8.31446261815324 | J/(mol*K) | molar_gas_constant
    | the gas constant, molar gas constant, ideal gas constant, universal gas constant
faraday_constant | 96485.3321233100184 | C/mol | faraday_constant | the Faraday constant
standard_gravity g_0 g_n | 9.80665 | m/s^2 | standard_gravity
    | standard gravity, acceleration due to gravity
gravitational_constant | ~6.67430e-11 | m^3/(kg*s^2) | gravitational_constant
    | the gravitational constant, universal gravitational constant
electron_mass m_e | ~9.1093837139e-31 | kg | electron_mass | the electron mass, mass of an electron
proton_mass m_p | ~1.67262192595e-27 | kg | proton_mass | the proton mass, mass of a proton
neutron_mass m_n | ~1.67492750056e-27 | kg | neutron_mass | the neutron mass, mass of a neutron
epsilon_0 ε_0 ε₀ ε0 eps_0 varepsilon_0 | ~8.8541878188e-12 | F/m | epsilon_0
    | the vacuum permittivity, permittivity of free space, electric constant
mu_0 μ_0 µ_0 μ₀ µ₀ | ~1.25663706127e-6 | N/A^2 | mu_0
    | the vacuum permeability, permeability of free space, magnetic constant
coulomb_constant k_e | ~8.9875517862e9 | N*m^2/C^2 | coulomb_constant | the Coulomb constant
stefan_boltzmann_constant | ~5.670374419184e-8 | W/(m^2*K^4) | sigma | the Stefan-Boltzmann constant
rydberg_constant R_inf | ~10973731.568157 | m^-1 | rydberg_constant | the Rydberg constant
bohr_radius | ~5.29177210544e-11 | m | bohr | the Bohr radius
bohr_magneton mu_B | ~9.2740100657e-24 | J/T | bohr_magneton | the Bohr magneton
fine_structure_constant | ~7.2973525643e-3 | | fine_structure_constant | the fine-structure constant
"""

CONSTANTS: dict[str, Constant] = {}
SYMBOLS: dict[str, str] = {}
# These letters are constants only beside units; the second lot only when the answer's unit is
# given as well, so that the dimensions confirm the guess.
LETTERS = {"c": "speed_of_light", "G": "gravitational_constant", "g": "standard_gravity"}
DOUBTFUL_LETTERS = {"h": "planck_constant", "R": "gas_constant", "k": "boltzmann_constant"}

for _row in re.split(r"\n(?! )", _TABLE.strip()):
    _symbols, _value, _unit, _pint, _words = (cell.strip() for cell in _row.split("|"))
    _name = _symbols.split()[0]
    CONSTANTS[_name] = Constant(
        _name, _value.lstrip("~"), _unit, _pint, "~" in _value, tuple(_words.split(", "))
    )
    SYMBOLS.update(dict.fromkeys(_symbols.split(), _name))


def _key(words: str) -> str:
    return re.sub(r"'s\b|\b(?:the|an?)\b|[\s-]", "", words.lower())


def _pattern(words: str) -> str:
    parts = re.split(r"[ -]", words.removeprefix("the "))
    return r"(?:'s)?[ -]".join("(?:an?|the)" if part in ("a", "an") else part for part in parts)


_BY_WORDS = {_key(words): c.name for c in CONSTANTS.values() for words in c.spellings}
_IN_WORDS = re.compile(
    r"\b(?:the )?({})\b(?: in (?:a )?vacuum)?".format(
        "|".join(_pattern(words) for c in CONSTANTS.values() for words in c.spellings)
    ),
    re.IGNORECASE,
)


def name_constants(text: str) -> str:
    """Turn "Planck's constant" into `planck_constant`."""
    return _IN_WORDS.sub(lambda found: _BY_WORDS[_key(found[1])], text)
