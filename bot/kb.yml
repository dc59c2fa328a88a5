# The restaurants are invented and model-written, and their phone numbers are in a range reserved for drama.
# Edits to the table's rows show at once. After editing this file, run `rasa train`.
version: 2
tables:
  restaurants:
    file: restaurants.csv
    noun: restaurant  # what one row is
    plural: restaurants
    key: [name]  # the columns that identify a row

    # Only these columns are ever told or searched.
    #   kind:   name, category, number, yes/no, or text
    #   words:  other words for a column, such as [cost, rate]
    #   values: other words for a category's values, such as {centre: [downtown]}
    columns:
      name:
        kind: name
      cuisine:
        kind: category
        words: [food]
      area:
        kind: category
        values:
          centre: [center, downtown, city centre, town centre]
      price:
        kind: category
        scale: [cheap, moderate, expensive]
        values:
          cheap: [inexpensive, budget, affordable, low-cost, low-priced, economical]
          moderate: [mid-range, mid-priced, medium-priced, reasonably priced, average-priced]
          expensive: [pricey, upscale, high-end, upmarket, fancy, costly, high-priced]
      rating:
        kind: number
      phone:
        kind: text
        role: id
      address:
        kind: text
      hours:
        kind: text
        role: hours
      description:
        kind: text
        role: description  # searched by word and by meaning

  help:
    file: help.csv
    noun: question
    plural: questions
    columns:
      question:
        kind: name
      answer:
        kind: text
        role: answer  # makes this a help sheet
