# How people type a unit that a table spells as the key.
"$": (${value}|${value}|{value} dollars|{value} bucks|{value}$|{value} usd)
"€": (€{value}|€{value}|{value} euros|{value} euro|{value}€|{value} eur)
"£": (£{value}|£{value}|{value} pounds|{value} quid|{value} gbp)
kg: ({value} kg|{value}kg|{value} kilos|{value} kilograms)
g: ({value} g|{value}g|{value} grams)
lb: &pounds ({value} lb|{value} lbs|{value} pounds)
lbs: *pounds
km: ({value} km|{value}km|{value} kilometres|{value} kilometers)
m: ({value} m|{value}m|{value} metres|{value} meters)
cm: ({value} cm|{value}cm|{value} centimetres)
mi: &miles ({value} miles|{value} mi|{value} mile)
miles: *miles
in: &inches ({value} inch|{value} inches|{value}"|{value}-inch)
'"': *inches
inches: *inches
min: &minutes ({value} min|{value} mins|{value} minutes|{value} minutes|{value}-minute)
mins: *minutes
minutes: *minutes
h: &hours ({value} hours|{value} hours|{value} hrs|{value}h|{value} hour)
hr: *hours
hrs: *hours
hours: *hours
gb: ({value} gb|{value}gb|{value} gigs)
"%": ({value}%|{value} percent)
kcal: ({value} kcal|{value} calories)
years: &years ({value} years|{value} year|{value} yrs)
yrs: *years
