description: Units sold of each product in each week.
owner: purchasing@example.com
columns:
  week: The Monday that the week starts on.
