# What an analyst might type, on the dbt projects of the corpus, loaded as one catalog.
# Model-labelled: a language model wrote the questions and chose the right tables, from the names
# of tables and columns alone and before any search was tried. No person has checked them.
# A question counts as answered if a table of one of its names is among the first five hits.
# Do not change a question or a label to suit the ranking.

tuning:
  - { ask: "which table has customer lifetime value?", right: [customers] }
  - { ask: how many orders did each customer place, right: [customers, orders] }
  - { ask: orders paid with a gift card, right: [orders] }
  - { ask: payment methods, right: [stg_payments, raw_payments] }
  - { ask: when did a customer first order, right: [customers] }
  - { ask: returned orders, right: [orders] }
  - { ask: most_recent_order_date, right: [customers] }
  - { ask: main.stg_payments, right: [stg_payments] }
  - { ask: couponAmount, right: [orders] }
  - { ask: "what's our tiktok spend per campaign?", right: [tiktok_ads__campaign_report] }
  - { ask: daily ad performance, right: [tiktok_ads__ad_report] }
  - { ask: utm parameters of ads, right: [tiktok_ads__url_report] }
  - { ask: cost per click by ad group, right: [tiktok_ads__ad_group_report] }
  - {
      ask: hourly impressions for campaigns,
      right: [stg_tiktok_ads__campaign_report_hourly, campaign_report_hourly],
    }
  - { ask: advertiser currency and timezone, right: [stg_tiktok_ads__advertiser, advertiser] }
  - { ask: '"main_tiktok_ads"."tiktok_ads__advertiser_report"', right: [tiktok_ads__advertiser_report] }
  - { ask: deals, right: [hubspot__deals] }
  - { ask: "how long do deals stay in each stage?", right: [hubspot__deal_stages] }
  - { ask: closed deal amounts by sales rep, right: [hubspot__deals] }
  - { ask: "who changed a deal's amount and when", right: [hubspot__deal_history] }
  - { ask: support tickets, right: [hubspot__tickets] }
  - { ask: open tickets per day, right: [hubspot__daily_ticket_history] }
  - { ask: time to first reply on a ticket, right: [hubspot__tickets] }
  - { ask: "why did our emails bounce?", right: [hubspot__email_event_bounce] }
  - {
      ask: people who unsubscribed,
      right: [hubspot__email_event_status_change, hubspot__email_sends, hubspot__contacts],
    }
  - { ask: email campaign open rates, right: [hubspot__email_campaigns] }
  - { ask: which links were clicked in emails, right: [hubspot__email_event_clicks] }
  - { ask: spam complaints, right: [hubspot__email_event_spam_report] }
  - { ask: where can I find contacts' job titles, right: [hubspot__contacts] }
  - { ask: list of all companies, right: [hubspot__companies] }
  - { ask: sales calls logged, right: [hubspot__engagement_calls] }
  - { ask: meetings with a company, right: [hubspot__engagement_meetings] }
  - { ask: form submissions, right: [stg_hubspot__contact_form_submission] }
  - { ask: duplicate contacts that were merged, right: [stg_hubspot__contact_merge_audit] }
  - { ask: members of a mailing list, right: [stg_hubspot__contact_list_member] }
  - { ask: PUBLIC_HUBSPOT.HUBSPOT__EMAIL_SENDS, right: [hubspot__email_sends] }
  - { ask: hubspot_contacts, right: [hubspot__contacts] }
  - { ask: pipeline_stage_probability, right: [hubspot__deal_stages] }
  - { ask: drop_reason, right: [hubspot__email_event_dropped] }
  - { ask: hubspot compnay history, right: [hubspot__company_history] }

# Written after the tuning had ended, and never used for it.
heldOut:
  - { ask: "who are our repeat customers?", right: [customers] }
  - { ask: order totals by bank transfer, right: [orders] }
  - { ask: video views per ad, right: [tiktok_ads__ad_report] }
  - {
      ask: ad group budgets,
      right: [stg_tiktok_ads__ad_group_history, adgroup_history, tiktok_ads__ad_group_report],
    }
  - { ask: landing page traffic from tiktok, right: [tiktok_ads__url_report] }
  - {
      ask: "which emails never got delivered?",
      right: [hubspot__email_event_dropped, hubspot__email_sends, hubspot__email_event_bounce],
    }
  - { ask: notes left on deals, right: [hubspot__engagement_notes] }
  - { ask: high priority tickets, right: [hubspot__tickets] }
  - { ask: "what team is each user on", right: [stg_hubspot__team_user] }
  - { ask: changes to contact properties over time, right: [hubspot__contact_history] }
  - { ask: forwarded newsletters, right: [hubspot__email_event_forward] }
  - { ask: "select * from public_hubspot.hubspot__contact_lists limit 10", right: [hubspot__contact_lists] }
  - { ask: recipientEmailAddress, right: [hubspot__email_sends, hubspot__email_event_sent] }
  - { ask: overdue tasks by owner, right: [hubspot__engagement_tasks] }
  - { ask: anual revenue of companies, right: [hubspot__companies, stg_hubspot__company] }
